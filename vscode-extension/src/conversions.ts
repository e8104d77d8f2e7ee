// Between VS Code's values and the protocol's.

import * as vscode from 'vscode';
import type {AtCursor, InDocument, Range} from './protocol';

export function inDocument(document: vscode.TextDocument): InDocument {
  return {textDocument: {uri: document.uri.toString()}};
}

export function atCursor(editor: vscode.TextEditor): AtCursor {
  const {line, character} = editor.selection.active;
  return {...inDocument(editor.document), position: {line, character}};
}

export function rangeOf({start, end}: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}
