// Runs the packed extension in code-server, and shows it in headless Chromium. Nothing leaves loopback.

import {execFileSync, spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdirSync, mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {dirname} from 'node:path';
import {createInterface} from 'node:readline';
import {chromium} from 'playwright-core';
import {binary, root} from '../paths';
import {patienceMs, Workbench} from './workbench';

const quietSettings = {
  'chat.disableAIFeatures': true,
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  // The workspace stays untrusted, since the extension has to work there too.
  'security.workspace.trust.banner': 'never',
  'security.workspace.trust.startupPrompt': 'never',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.editor.enablePreview': false,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

function write(path: string, text: string): void {
  mkdirSync(dirname(path), {recursive: true});
  writeFileSync(path, text);
}

async function addressIn(log: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface({input: log, signal: AbortSignal.timeout(patienceMs)})) {
    const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error('code-server did not start');
}

export class CodeServer {
  private readonly scratch = mkdtempSync(`${tmpdir()}/gfxasm-vscode-`);
  readonly workspace = `${this.scratch}/kernels`;
  private readonly env = {PATH: process.env.PATH, HOME: this.scratch, TMPDIR: this.scratch, EXTENSIONS_GALLERY: '{}'};
  private readonly folders = [
    '--user-data-dir',
    `${this.scratch}/data`,
    '--extensions-dir',
    `${this.scratch}/extensions`,
  ];
  private readonly cleanups: (() => unknown)[] = [() => rmSync(this.scratch, {recursive: true, maxRetries: 10})];

  writeFile(name: string, text: string): void {
    write(`${this.workspace}/${name}`, text);
  }

  /** The user's settings on the machine that holds the files. */
  writeMachineSettings(settings: object): void {
    write(`${this.scratch}/data/Machine/settings.json`, JSON.stringify(settings));
  }

  async start(viewport = {width: 1280, height: 720}): Promise<Workbench> {
    this.install();
    const address = await this.serve();
    const browser = await chromium.launch({
      executablePath: execFileSync('sh', ['-c', 'command -v chromium'], {encoding: 'utf8'}).trim(),
      args: ['--disable-gpu', '--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
      timeout: patienceMs,
    });
    this.cleanups.push(() => browser.close());
    const page = await browser.newPage({viewport});
    page.setDefaultTimeout(patienceMs);
    await page.goto(`${address}/?folder=${encodeURIComponent(this.workspace)}`);
    await page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
    return new Workbench(page);
  }

  async stop(): Promise<void> {
    for (const cleanup of this.cleanups.splice(0).reverse()) await cleanup();
  }

  private install(): void {
    const vsix = `${this.scratch}/gfxasm.vsix`;
    execFileSync(`${root}/scripts/package-vsix.sh`, [binary, vsix], {stdio: 'pipe'});
    execFileSync('code-server', [...this.folders, '--install-extension', vsix], {env: this.env, stdio: 'pipe'});
    write(`${this.scratch}/data/User/settings.json`, JSON.stringify(quietSettings));
    this.writeMachineSettings({});
  }

  private async serve(): Promise<string> {
    const options = '--auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check --disable-proxy';
    // In a process group of its own, so that its extension host ends with it.
    const server = spawn('code-server', [...this.folders, ...options.split(' ')], {
      env: this.env,
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const exited = once(server, 'exit');
    const kill = (): void => {
      if (server.pid && server.exitCode === null && server.signalCode === null) process.kill(-server.pid, 'SIGKILL');
    };
    process.once('exit', kill);
    this.cleanups.push(() => {
      process.off('exit', kill);
      kill();
      return exited;
    });
    const address = await addressIn(server.stdout);
    server.stdout.resume();
    return address;
  }
}
