// Shows the active document's target in the status bar, and with its reason among the language's status items.

import * as vscode from 'vscode';
import {activeServedEditor, servedDocuments} from './language';
import {withoutLinks} from './messages';
import type {Status} from './protocol';
import type {Server} from './server';

interface Appearance {
  text: string;
  detail: string;
  tooltip?: vscode.MarkdownString;
  severity: vscode.LanguageStatusSeverity;
}

const {Information, Warning, Error: Failure} = vscode.LanguageStatusSeverity;
const backgrounds = {
  [Information]: undefined,
  [Warning]: new vscode.ThemeColor('statusBarItem.warningBackground'),
  [Failure]: new vscode.ThemeColor('statusBarItem.errorBackground'),
};

export function reasonForTarget({target, reasons}: Status): string {
  const reason = reasons.find(({setting}) => setting === 'target')?.reason;
  return target === null ? 'Choose a chip, so that the file can be checked' : `Why ${target}: ${reason ?? 'unknown'}`;
}

function appearanceOf(status: Status | undefined, failure: string | undefined): Appearance {
  if (failure) return {text: '$(error) gfxasm stopped', detail: failure, severity: Failure};
  if (!status) return {text: '$(loading~spin) gfxasm', detail: 'Checking the file', severity: Information};
  return {
    text: `$(chip) ${status.text}`,
    detail: reasonForTarget(status),
    tooltip: new vscode.MarkdownString(`${status.markdown}\n\nClick to choose the target.`),
    severity: status.target === null ? Warning : Information,
  };
}

export function showStatus(server: Server): vscode.Disposable {
  const statuses = new Map<string, Status>();
  const barItem = vscode.window.createStatusBarItem('target', vscode.StatusBarAlignment.Right, 100);
  const languageItem = vscode.languages.createLanguageStatusItem('target', servedDocuments);
  barItem.name = languageItem.name = 'gfxasm Target';
  barItem.command = languageItem.command = {command: 'gfxasm.pickTarget', title: 'Choose'};

  function update(): void {
    const editor = activeServedEditor();
    if (!editor) {
      barItem.hide();
      return;
    }
    const {text, detail, tooltip, severity} = appearanceOf(
      statuses.get(editor.document.uri.toString()),
      server.failure,
    );
    barItem.text = languageItem.text = text;
    barItem.tooltip = tooltip ?? detail;
    barItem.backgroundColor = backgrounds[severity];
    languageItem.detail = withoutLinks(detail);
    languageItem.severity = severity;
    barItem.show();
  }

  update();
  return vscode.Disposable.from(
    barItem,
    languageItem,
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidOpenTextDocument(update),
    vscode.workspace.onDidCloseTextDocument(document => statuses.delete(document.uri.toString())),
    server.onDidChangeStatus(status => {
      statuses.set(status.uri, status);
      update();
    }),
    server.onDidChangeState(() => {
      statuses.clear();
      update();
    }),
  );
}
