// Starts and stops the language server, and says what to do when it is missing or dead.

import {execFile} from 'node:child_process';
import {promisify} from 'node:util';
import * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';
import {servedDocuments} from './language';
import {messageOf, withoutLinks} from './messages';
import type {AtCursor, Commands, Page, Status} from './protocol';
import {programSetting, section, serverSettings} from './settings';

const versionDeadlineMs = 20_000;
const crashLimit = {count: 3, periodMs: 180_000};

const statusCapability: lsp.StaticFeature = {
  fillClientCapabilities: capabilities => (capabilities.experimental = {gfxasmStatus: true}),
  initialize: () => undefined,
  getState: () => ({kind: 'static'}),
  clear: () => undefined,
};

/** The program's version line. Throws the reason if it is no gfxasm that runs here. */
async function versionOf(program: string): Promise<string> {
  // A relative path would run whatever each workspace has there.
  if (program.includes('/') && !program.startsWith('/')) throw new Error('the path is not absolute');
  const {stdout} = await promisify(execFile)(program, ['--version'], {timeout: versionDeadlineMs}).catch(
    (error: unknown) => {
      const {code, stderr} = error as {code?: unknown; stderr?: string};
      if (code === 'ENOENT') throw new Error('there is no such program');
      if (code === 'EACCES') throw new Error('it is not executable');
      throw new Error(stderr?.trim().split('\n')[0] || 'it fails when asked for its version');
    },
  );
  if (!stdout.startsWith('gfxasm ')) throw new Error('it is not gfxasm');
  return stdout.trim();
}

export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel('gfxasm');
  /** Why the server is not running and will not start again by itself. */
  failure: string | undefined;

  private readonly stateChanged = new vscode.EventEmitter<void>();
  private readonly statusChanged = new vscode.EventEmitter<Status>();
  /** The server has started, stopped or failed, so what it said before no longer holds. */
  readonly onDidChangeState = this.stateChanged.event;
  readonly onDidChangeStatus = this.statusChanged.event;

  private client: Promise<lsp.LanguageClient | undefined> | undefined;
  private crashTimesMs: number[] = [];
  private readonly settingsListener = vscode.workspace.onDidChangeConfiguration(event => this.followSettings(event));

  constructor(private readonly bundledProgram: string) {}

  /** Starts the server unless that has been tried. Gives `undefined` if it could not be started. */
  start(): Promise<lsp.LanguageClient | undefined> {
    return (this.client ??= this.launch());
  }

  async restart(): Promise<void> {
    this.client = this.stop().then(() => this.launch());
    await this.client;
  }

  async stop(): Promise<void> {
    const client = await this.client;
    // The client kills a server that does not answer, and then rejects.
    await client?.dispose().catch((error: unknown) => this.log.appendLine(messageOf(error)));
  }

  /** Runs one of the server's commands. Rejects with a message for the user. */
  run<Name extends keyof Commands>(command: Name, argument: Commands[Name][0]): Promise<Commands[Name][1] | null> {
    return this.execute(command, argument);
  }

  /** The same, for any command that answers a position with a page. */
  pageAt(command: string, cursor: AtCursor): Promise<Page | null> {
    return this.execute(command, cursor);
  }

  /** Shows the failure, with the ways out of it. */
  async offerHelp(): Promise<void> {
    if (!this.failure) return;
    const ways: Record<string, () => unknown> = {
      'Open Settings': () => vscode.commands.executeCommand('workbench.action.openSettings', 'gfxasm.server.path'),
      'Restart': () => this.restart(),
      'Show Log': () => this.log.show(),
    };
    const choice = await vscode.window.showErrorMessage(withoutLinks(this.failure), ...Object.keys(ways));
    if (choice) await ways[choice]?.();
  }

  dispose(): void {
    vscode.Disposable.from(this.settingsListener, this.stateChanged, this.statusChanged, this.log).dispose();
  }

  private async execute<Answer>(command: string, argument: object): Promise<Answer> {
    const client = await this.start();
    if (!client || this.failure) throw new Error(this.failure);
    return client.sendRequest(lsp.ExecuteCommandRequest.method, {command, arguments: [argument]});
  }

  private async launch(): Promise<lsp.LanguageClient | undefined> {
    const chosen = programSetting('server.path');
    const program = chosen || this.bundledProgram;
    this.failure = undefined;
    this.crashTimesMs = [];
    this.stateChanged.fire();
    try {
      this.log.appendLine(`Starting ${program}: ${await versionOf(program)}`);
      return await this.connect(program);
    } catch (error) {
      const advice = chosen
        ? 'Correct the setting gfxasm.server.path, or clear it to use the server inside the extension.'
        : 'Install the extension again on x86-64 Linux, or set gfxasm.server.path to a gfxasm that runs here.';
      this.fail(`gfxasm cannot start ${program}: ${messageOf(error)}. ${advice}`);
      return undefined;
    }
  }

  private async connect(program: string): Promise<lsp.LanguageClient> {
    // A client whose first start fails is dropped, and must not start the server again behind our back.
    let hasStarted = false;
    const options: lsp.LanguageClientOptions = {
      documentSelector: servedDocuments,
      outputChannel: this.log,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      initializationOptions: serverSettings,
      initializationFailedHandler: () => false,
      middleware: {workspace: {configuration: ({items}) => items.map(serverSettings)}},
      errorHandler: {
        error: () => ({action: lsp.ErrorAction.Continue, handled: true}),
        closed: () => ({action: hasStarted ? this.afterCrash() : lsp.CloseAction.DoNotRestart, handled: true}),
      },
    };
    const client = new lsp.LanguageClient(section, 'gfxasm', {command: program, args: ['lsp']}, options);
    client.registerFeature(statusCapability);
    client.onNotification('gfxasm/status', (status: Status) => this.statusChanged.fire(status));
    client.onDidChangeState(() => this.stateChanged.fire());
    await client.start().catch(() => Promise.reject(new Error('it stopped while starting, and the log may say why')));
    hasStarted = true;
    return client;
  }

  private afterCrash(): lsp.CloseAction {
    const now = Date.now();
    this.crashTimesMs = [...this.crashTimesMs.filter(time => now - time < crashLimit.periodMs), now];
    if (this.crashTimesMs.length < crashLimit.count) return lsp.CloseAction.Restart;
    this.fail(
      `The gfxasm server stopped ${crashLimit.count} times in a row, so files are not being checked. ` +
        'Look in the log for the cause, close the file that brings it on, and restart.',
    );
    return lsp.CloseAction.DoNotRestart;
  }

  private fail(message: string): void {
    this.failure = message;
    this.log.appendLine(message);
    this.stateChanged.fire();
    void this.offerHelp();
  }

  private async followSettings(event: vscode.ConfigurationChangeEvent): Promise<void> {
    if (!this.client || !event.affectsConfiguration(section)) return;
    if (event.affectsConfiguration(`${section}.server.path`)) return this.restart();
    const client = await this.client;
    if (!client?.isRunning()) return;
    await client.sendNotification(lsp.DidChangeConfigurationNotification.type, {
      settings: {[section]: serverSettings()},
    });
  }
}
