// Shows the server's pages and expansions beside the editor, as read-only documents.

import * as vscode from 'vscode';
import {rangeOf} from './conversions';
import {languageId} from './language';
import type {Expansion} from './protocol';

const scheme = 'gfxasm';

export class Pages implements vscode.TextDocumentContentProvider, vscode.DefinitionProvider, vscode.Disposable {
  /** By the path of the URI. A Markdown page is text whose lines come from nowhere. */
  private readonly contents = new Map<string, Expansion>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly registrations = vscode.Disposable.from(
    this.changed,
    vscode.workspace.registerTextDocumentContentProvider(scheme, this),
    vscode.languages.registerDefinitionProvider({scheme, language: languageId}, this),
  );

  async showMarkdown(title: string, markdown: string): Promise<void> {
    const uri = this.store(`${title}.md`, {text: markdown, lines: []});
    await vscode.commands.executeCommand('markdown.showPreviewToSide', uri);
  }

  async showExpansion(title: string, expansion: Expansion): Promise<void> {
    const uri = this.store(`${title}.amdgcn`, expansion);
    await vscode.window.showTextDocument(uri, {viewColumn: vscode.ViewColumn.Beside, preserveFocus: true});
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.contents.get(uri.path)?.text ?? 'Run the command again to fill this page.';
  }

  /** Leads from a line of an expansion to the line that it was written on. */
  provideDefinition(document: vscode.TextDocument, position: vscode.Position): vscode.Location | undefined {
    const location = this.contents.get(document.uri.path)?.lines[position.line]?.location;
    return location ? new vscode.Location(vscode.Uri.parse(location.uri), rangeOf(location.range)) : undefined;
  }

  dispose(): void {
    this.registrations.dispose();
  }

  private store(name: string, content: Expansion): vscode.Uri {
    const uri = vscode.Uri.from({scheme, path: `/${name}`});
    this.contents.set(uri.path, content);
    this.changed.fire(uri);
    return uri;
  }
}
