// The list of files through which an included file can be checked.

import * as vscode from 'vscode';
import {inDocument} from './conversions';
import type {Server} from './server';

export async function pickIncluder(server: Server, editor: vscode.TextEditor): Promise<void> {
  const document = inDocument(editor.document);
  const found = await server.run('gfxasm.includers', document);
  if (!found) return;
  const files = found.includers.map(includer => ({
    label: vscode.workspace.asRelativePath(vscode.Uri.parse(includer)),
    description: includer === found.current ? 'in use' : '',
    includer,
  }));
  const item = await vscode.window.showQuickPick(
    [
      ...files,
      {label: '$(file) Check it alone', includer: 'none'},
      {label: '$(discard) Choose automatically', includer: null},
    ],
    {title: 'Check this file through', placeHolder: files.length > 0 ? '' : 'No file nearby includes it'},
  );
  if (item) await server.run('gfxasm.setIncluder', {...document, includer: item.includer});
}
