// The encoding inspector: a panel that follows the cursor. The page in webview/ draws what it is sent.

import {randomUUID} from 'node:crypto';
import * as vscode from 'vscode';
import {atCursor, rangeOf} from '../conversions';
import {activeServedEditor, servedDocuments} from '../language';
import {messageOf} from '../messages';
import type {Field} from '../protocol';
import type {Server} from '../server';
import type {FromPage, ToPage} from './messages';

const viewType = 'gfxasm.inspector';
const cursorPauseMs = 40;

/** Holds nothing of the user's, and may load only the extension's own script and styles. */
function htmlOf(webview: vscode.Webview, assets: vscode.Uri): string {
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const nonce = randomUUID();
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'; base-uri 'none'">
<link rel="stylesheet" href="${address('inspector.css')}">
<title>Encoding</title>
</head>
<body><main></main><script nonce="${nonce}" src="${address('inspector.js')}"></script></body>
</html>`;
}

/** One panel, from when it opens until it is closed. */
class OpenPanel {
  private readonly operandMark = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor('editor.findMatchHighlightBackground'),
    outline: '1px solid',
    outlineColor: new vscode.ThemeColor('focusBorder'),
  });
  private editor = activeServedEditor();
  private fields: Field[] = [];
  /** The line that is shown, and which of its instructions. */
  private line = -1;
  private expansion = 0;
  private requestCount = 0;
  private pause: NodeJS.Timeout | undefined;

  constructor(
    readonly panel: vscode.WebviewPanel,
    private readonly server: Server,
  ) {
    const listeners = vscode.Disposable.from(
      this.operandMark,
      panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message)),
      vscode.window.onDidChangeActiveTextEditor(() => this.refreshSoon()),
      vscode.window.onDidChangeTextEditorSelection(({textEditor}) => this.refreshFor(textEditor.document)),
      vscode.workspace.onDidChangeTextDocument(({document}) => this.refreshFor(document)),
      // The target has changed, or a file has been checked for the first time.
      server.onDidChangeStatus(() => this.refreshSoon()),
      server.onDidChangeState(() => this.refreshSoon()),
      // Asking for a hover is the only way in which VS Code tells where the mouse is.
      vscode.languages.registerHoverProvider(servedDocuments, {
        provideHover: (document, position) => {
          if (document === this.editor?.document) this.markFieldsAt(position);
          return undefined;
        },
      }),
    );
    panel.onDidDispose(() => {
      clearTimeout(this.pause);
      this.requestCount++;
      listeners.dispose();
    });
  }

  private receive(message: FromPage): void {
    if (message.kind === 'step') this.expansion = message.expansion;
    if (message.kind === 'point') this.markOperand(message.field === null ? undefined : this.fields[message.field]);
    else this.refreshSoon();
  }

  private refreshFor(document: vscode.TextDocument): void {
    if (document === this.editor?.document) this.refreshSoon();
  }

  private refreshSoon(): void {
    this.requestCount++;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => void this.refresh(), cursorPauseMs);
  }

  private async refresh(): Promise<void> {
    if (!this.panel.visible) return;
    this.followCursor();
    const request = this.requestCount;
    const message = await this.inspect();
    if (request !== this.requestCount) return;
    this.fields = message.kind === 'show' ? message.inspection.fields : [];
    this.send(message);
    if (this.editor) this.markFieldsAt(this.editor.selection.active);
  }

  /** Stays with the last editor while the focus is elsewhere, as it is when the panel is clicked. */
  private followCursor(): void {
    const last = vscode.window.visibleTextEditors.find(editor => editor === this.editor);
    const editor = activeServedEditor() ?? last;
    const line = editor?.selection.active.line ?? -1;
    if (editor === this.editor && line === this.line) return;
    this.markOperand(undefined);
    this.editor = editor;
    this.line = line;
    this.expansion = 0;
  }

  private async inspect(): Promise<ToPage> {
    try {
      const inspection =
        this.editor && (await this.server.run('gfxasm.inspect', {...atCursor(this.editor), expansion: this.expansion}));
      if (inspection) return {kind: 'show', inspection};
      return {kind: 'notice', text: 'Put the cursor on an instruction that assembles, or on a macro call.'};
    } catch (error) {
      return {kind: 'notice', text: messageOf(error)};
    }
  }

  private markOperand(field: Field | undefined): void {
    this.editor?.setDecorations(this.operandMark, field?.ranges.map(rangeOf) ?? []);
  }

  private markFieldsAt(position: vscode.Position): void {
    const isThere = ({ranges}: Field): boolean => ranges.some(range => rangeOf(range).contains(position));
    this.send({kind: 'mark', fields: this.fields.flatMap((field, index) => (isThere(field) ? [index] : []))});
  }

  private send(message: ToPage): void {
    void this.panel.webview.postMessage(message);
  }
}

export class Inspector implements vscode.Disposable {
  private open: OpenPanel | undefined;

  constructor(
    private readonly server: Server,
    private readonly assets: vscode.Uri,
  ) {}

  show(): void {
    if (this.open) {
      this.open.panel.reveal(undefined, true);
      return;
    }
    const place = {viewColumn: vscode.ViewColumn.Beside, preserveFocus: true};
    const options = {enableScripts: true, enableForms: false, localResourceRoots: [this.assets]};
    const panel = vscode.window.createWebviewPanel(viewType, 'Encoding', place, options);
    this.open = new OpenPanel(panel, this.server);
    panel.onDidDispose(() => (this.open = undefined));
    panel.webview.html = htmlOf(panel.webview, this.assets);
  }

  dispose(): void {
    this.open?.panel.dispose();
  }
}
