// The list that a click on the status item opens.

import * as vscode from 'vscode';
import {inDocument} from './conversions';
import {withoutLinks} from './messages';
import type {InDocument, StatusWithChoices, TargetChoice} from './protocol';
import type {Server} from './server';
import {reasonForTarget} from './status';

interface Item extends vscode.QuickPickItem {
  choice?: TargetChoice;
  saveFor?: 'file' | 'project';
}

function heading(label: string): Item {
  return {label, kind: vscode.QuickPickItemKind.Separator};
}

function switchesOf(status: StatusWithChoices): Item[] {
  const chip = status.choices.find(({target}) => target === status.target?.split(':')[0]);
  const waves = chip?.waves.filter(wave => wave !== status.wave) ?? [];
  const steppings = chip?.steppings.filter(stepping => stepping !== status.stepping) ?? [];
  const hasChoice = Object.values(status.chosen).some(value => value !== null);
  return [
    ...waves.map(wave => ({label: `$(arrow-swap) Switch to wave${wave}`, choice: {wave}})),
    ...steppings.map(stepping => ({label: `$(arrow-swap) Switch to stepping ${stepping}`, choice: {stepping}})),
    ...(hasChoice ? [{label: '$(discard) Choose automatically', choice: {reset: true as const}}] : []),
  ];
}

function savesOf({target}: StatusWithChoices): Item[] {
  if (target === null) return [];
  const description = 'in gfxasm.toml';
  return [
    {label: '$(save) Save for this file', description, saveFor: 'file'},
    {label: '$(save-all) Save for the project', description, saveFor: 'project'},
  ];
}

/** The newest first. */
function chipsOf(status: StatusWithChoices): Item[] {
  return [...status.choices].reverse().map(({target, architecture}) => ({
    label: target,
    description: target === status.target?.split(':')[0] ? `${architecture}, in use` : architecture,
    choice: {target},
  }));
}

async function save(server: Server, document: InDocument, scope: 'file' | 'project'): Promise<void> {
  const saved = await server.run('gfxasm.saveTarget', {...document, scope});
  if (!saved) return;
  if (await vscode.window.showInformationMessage(withoutLinks(saved.message), 'Open'))
    await vscode.window.showTextDocument(vscode.Uri.parse(saved.uri));
}

export async function pickTarget(server: Server, editor: vscode.TextEditor): Promise<void> {
  if (server.failure) return server.offerHelp();
  const document = inDocument(editor.document);
  const status = await server.run('gfxasm.status', document);
  if (!status) return;
  const item = await vscode.window.showQuickPick(
    [...switchesOf(status), ...savesOf(status), heading('for this file, until it is closed'), ...chipsOf(status)],
    {title: `Target: ${status.text}`, placeHolder: reasonForTarget(status), matchOnDescription: true},
  );
  if (item?.choice) await server.run('gfxasm.setTarget', {...document, ...item.choice});
  if (item?.saveFor) await save(server, document, item.saveFor);
}
