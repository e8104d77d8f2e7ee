// The entry point. The server starts with the first AMDGPU document, and never in a window that has none.

import * as vscode from 'vscode';
import {registerCommands} from './commands';
import {Inspector} from './inspector/panel';
import {detectLanguage, isServed} from './language';
import {Pages} from './pages';
import {Server} from './server';
import {showStatus} from './status';

let stopServer: (() => Promise<void>) | undefined;

/** The TOML extensions read `tomlValidation` from the loaded manifest and need a whole URL, known only once installed. */
function locateSchema({extension, extensionUri}: vscode.ExtensionContext): void {
  const {contributes} = extension.packageJSON as {contributes: {tomlValidation: {url: string}[]}};
  for (const schema of contributes.tomlValidation) schema.url = new URL(schema.url, `${extensionUri.toString()}/`).href;
}

export function activate(context: vscode.ExtensionContext): void {
  locateSchema(context);
  const server = new Server(context.asAbsolutePath('server/gfxasm'));
  const pages = new Pages();
  const inspector = new Inspector(server, vscode.Uri.joinPath(context.extensionUri, 'dist'));
  const startFor = (document: vscode.TextDocument): void => {
    if (isServed(document)) void server.start();
  };
  stopServer = () => server.stop();
  context.subscriptions.push(
    server,
    pages,
    inspector,
    showStatus(server),
    registerCommands(server, pages, inspector),
    vscode.workspace.onDidOpenTextDocument(startFor),
    detectLanguage(),
  );
  vscode.workspace.textDocuments.forEach(startFor);
}

export async function deactivate(): Promise<void> {
  await stopServer?.();
}
