// Gives the language `amdgpu` to documents whose content is AMDGPU assembly.

import * as vscode from 'vscode';
import {hasSharedEnding, includesAmdgpu, isAmdgpu, isAssociated} from './detection';

export const languageId = 'amdgpu';

/** The documents that the server is told about. Expansions and the old sides of diffs are not among them. */
export const servedDocuments = ['file', 'untitled'].map(scheme => ({scheme, language: languageId}));

export function isServed(document: vscode.TextDocument): boolean {
  return vscode.languages.match(servedDocuments, document) > 0;
}

export function activeServedEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isServed(editor.document) ? editor : undefined;
}

const typingPauseMs = 500;

export function detectLanguage(): vscode.Disposable {
  // A change of language opens the same document again, and is then either ours or the user's last word.
  const seen = new WeakSet<vscode.TextDocument>();
  const undecided = new WeakSet<vscode.TextDocument>();
  let pause: NodeJS.Timeout | undefined;

  async function sniff(document: vscode.TextDocument): Promise<void> {
    const associations = vscode.workspace.getConfiguration('files').get('associations', {});
    if (!undecided.has(document) || isAssociated(document.uri.path, associations)) return;
    const text = document.getText();
    if (!isAmdgpu(text) && !(await includesAmdgpu(document.uri.fsPath, text))) return;
    if (undecided.delete(document) && !document.isClosed)
      await vscode.languages.setTextDocumentLanguage(document, languageId);
  }

  function opened(document: vscode.TextDocument): void {
    if (seen.has(document)) undecided.delete(document);
    else if (document.languageId !== languageId && hasSharedEnding(document.uri.path)) undecided.add(document);
    seen.add(document);
    void sniff(document);
  }

  function changed({document}: vscode.TextDocumentChangeEvent): void {
    if (!undecided.has(document)) return;
    clearTimeout(pause);
    pause = setTimeout(() => void sniff(document), typingPauseMs);
  }

  vscode.workspace.textDocuments.forEach(opened);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(opened),
    vscode.workspace.onDidChangeTextDocument(changed),
    {dispose: () => clearTimeout(pause)},
  );
}
