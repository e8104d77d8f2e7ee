// The commands of package.json. Their ids differ from the server's, which the language client registers itself.

import {posix} from 'node:path';
import * as vscode from 'vscode';
import {atCursor, inDocument} from './conversions';
import {pickIncluder} from './includer-picker';
import type {Inspector} from './inspector/panel';
import {activeServedEditor} from './language';
import {messageOf, withoutLinks} from './messages';
import type {Pages} from './pages';
import type {AtCursor, InDocument} from './protocol';
import type {Server} from './server';
import {pickTarget} from './target-picker';

/** Commands that ask the server about the cursor and show its page. A new one is a row here and in package.json. */
const pageCommands: [id: string, serverCommand: string, title: string, ifNothing: string][] = [
  ['gfxasm.probeLine', 'gfxasm.probe', 'Targets', 'There is no instruction on this line.'],
  ['gfxasm.explainAtCursor', 'gfxasm.explain', 'Explanation', 'There is nothing to explain here.'],
  ['gfxasm.showFreeRegisters', 'gfxasm.freeRegisters', 'Free registers', 'No instruction follows the cursor.'],
  ['gfxasm.showStats', 'gfxasm.stats', 'Statistics', 'There is no kernel at the cursor.'],
];

type Action = () => unknown;

function inEditor(action: (editor: vscode.TextEditor) => Promise<void>): Action {
  return () => {
    const editor = activeServedEditor();
    if (!editor) throw new Error('Put the cursor in a file of AMDGPU assembly first.');
    return action(editor);
  };
}

function tell(message: string): void {
  void vscode.window.showInformationMessage(message);
}

function register(id: string, action: Action): vscode.Disposable {
  return vscode.commands.registerCommand(id, async () => {
    try {
      await action();
    } catch (error) {
      void vscode.window.showErrorMessage(withoutLinks(messageOf(error)));
    }
  });
}

export function registerCommands(server: Server, pages: Pages, inspector: Inspector): vscode.Disposable {
  function pageAction(serverCommand: string, title: string, ifNothing: string): Action {
    return inEditor(async editor => {
      const page = await server.pageAt(serverCommand, atCursor(editor));
      if (page) await pages.showMarkdown(title, page.markdown);
      else tell(ifNothing);
    });
  }

  async function expand({document}: vscode.TextEditor, what: InDocument | AtCursor): Promise<void> {
    const expansion = await server.run('gfxasm.expand', what);
    const place = posix.basename(document.uri.path) + ('position' in what ? `:${what.position.line + 1}` : '');
    if (expansion) await pages.showExpansion(`${place} expanded`, expansion);
    else tell('There is no macro call, repetition or include at the cursor.');
  }

  async function explainName(): Promise<void> {
    const editor = activeServedEditor();
    const prompt = 'A rule, an instruction, a modifier, a register or a directive';
    const name = (await vscode.window.showInputBox({title: 'Explain a name', prompt}))?.trim();
    if (!name) return;
    const page = await server.run('gfxasm.explain', {name, ...(editor && inDocument(editor.document))});
    if (page) await pages.showMarkdown('Explanation', page.markdown);
  }

  const actions: Record<string, Action> = {
    ...Object.fromEntries(pageCommands.map(([id, ...row]) => [id, pageAction(...row)])),
    'gfxasm.pickTarget': inEditor(editor => pickTarget(server, editor)),
    'gfxasm.pickIncluder': inEditor(editor => pickIncluder(server, editor)),
    'gfxasm.expandMacro': inEditor(editor => expand(editor, atCursor(editor))),
    'gfxasm.expandFile': inEditor(editor => expand(editor, inDocument(editor.document))),
    'gfxasm.explainName': explainName,
    'gfxasm.showInspector': () => inspector.show(),
    'gfxasm.restartServer': () => server.restart(),
    'gfxasm.showLog': () => server.log.show(),
  };
  return vscode.Disposable.from(...Object.entries(actions).map(([id, action]) => register(id, action)));
}
