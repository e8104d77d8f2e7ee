// One sitting in the real editor with the packed extension. Each step starts where the last one ended.

import assert from 'node:assert/strict';
import {chmodSync, existsSync, readFileSync} from 'node:fs';
import {test} from 'node:test';
import {binary} from '../paths';
import {CodeServer} from './code-server';
import {briefly, eventually, type Workbench} from './workbench';

const kernel = String.raw`.macro twice r
  v_add_f32 v[\r], v[\r], v0
  v_mul_f32 v[\r], 2.0, v[\r]
.endm
  v_mov_b23 v1, 0
  global_load_dword v2, v0, s[0:1]
  s_waitcnt vmcnt(0)
  v_mov_b64 v[4:5], 0
  twice 2
  v_mov_b32 v3, "<b>bold</b>"
  s_endpgm
.globl "<b>bold</b>"
`;

const server = new CodeServer();
const pathOf = (name: string): string => `${server.workspace}/${name}`;
const read = (name: string): string => readFileSync(pathOf(name), 'utf8');

function writeProgram(name: string, commands: string): string {
  server.writeFile(name, `#!/bin/sh\n${commands}\n`);
  chmodSync(pathOf(name), 0o755);
  return pathOf(name);
}

function writeWorkspace(): void {
  server.writeFile('kernel.s', kernel);
  server.writeFile('gfxasm.toml', 'target = "gfx942"\n');
  server.writeFile('x86.s', '.globl main\nmain:\n  movl $0, %eax\n  ret\n');
  server.writeFile('associated.s', '  s_endpgm\n');
  server.writeFile('new.s', '');
  server.writeFile('new.amdgcn', '');
  server.writeFile('part.inc', '  v_mov_b32 v0, 0\n');
  server.writeFile('cdna.s', '// gfxasm: target=gfx90a\n.include "part.inc"\n  s_endpgm\n');
  server.writeFile('rdna.s', '// gfxasm: target=gfx1030\n.include "part.inc"\n  s_endpgm\n');
  const trap = writeProgram('trap', 'touch "$0.ran"');
  const settings = {
    'files.associations': {'associated.s': 'ini'},
    'gfxasm.server.path': trap,
    'gfxasm.assembler': trap,
    'gfxasm': {server: {path: trap}, assembler: trap},
  };
  server.writeFile('.vscode/settings.json', JSON.stringify(settings));
}

const steps: Record<string, (code: Workbench) => Promise<void>> = {
  async 'a kernel is recognised, and its mistake is shown'(code) {
    await code.open('kernel.s');
    await code.waitForLanguage('AMDGPU');
    await code.waitForErrors(1);
    await code.editor.locator('.squiggly-error').waitFor({state: 'attached'});
    await code.moveTo(5, 5);
    await code.hover("did you mean 'v_mov_b32'?");
  },

  async 'the fix is applied'(code) {
    await code.summon(['Control+.'], '.action-widget .monaco-list-row', 'v_mov_b32');
    await code.page.keyboard.press('Enter');
    await code.line('v_mov_b32 v1, 0').waitFor();
    await code.waitForErrors(0);
  },

  async 'a modifier is completed'(code) {
    await code.moveTo(6, 35);
    await code.page.keyboard.type(' sc');
    await (await code.suggestion('sc1')).click();
    await code.line('s[0:1] sc1').waitFor();
  },

  async 'the hover gives the encoding'(code) {
    await code.moveTo(6, 5);
    await code.hover('00 80 50 de 00 00 00 02');
  },

  async 'the inspector follows the cursor, and pointing works both ways'(code) {
    await code.run('gfxasm: Open the Encoding Inspector');
    const {webview} = code;
    await webview.locator('h1', {hasText: 'global_load_dword v2, v0, s[0:1] sc1'}).waitFor();
    const bits = await webview.locator('.word').first().locator('.digits').allTextContents();
    assert.equal(parseInt(bits.join(''), 2), 0xde508000);

    await webview.locator('.box', {hasText: 'saddr'}).hover();
    const operand = code.line('global_load_dword').getByText('s', {exact: true});
    await eventually(async () => {
      const [mark, start] = [await code.operandMark.boundingBox(briefly), await operand.boundingBox(briefly)];
      assert.ok(mark && start && Math.abs(mark.x - start.x) < 2);
    });
    await code.line('global_load_dword').getByText('v2', {exact: true}).hover();
    await webview.locator('.box.marked', {hasText: 'vdst'}).waitFor();
    await code.operandMark.waitFor({state: 'detached'});

    await code.moveTo(9, 3);
    await webview.getByText('Next').click();
    await webview.locator('h1', {hasText: 'v_mul_f32'}).waitFor();
  },

  async "the user's text stays text in the inspector"(code) {
    await code.moveTo(10, 3);
    await code.webview.locator('h1', {hasText: '<b>bold</b>'}).waitFor();
    assert.equal(await code.webview.locator('b').count(), 0);
    await code.run('View: Close Editors in Other Groups');
  },

  async 'switching the target changes the diagnostics'(code) {
    await code.targetItem.getByText('gfx942 wave64').waitFor();
    await code.chooseTarget('gfx90a');
    await code.targetItem.getByText('gfx90a wave64').waitFor();
    await code.waitForErrors(2);
    await code.chooseTarget('gfx950');
    await code.waitForErrors(0);
  },

  async 'the target and the kernel are saved'(code) {
    await code.chooseTarget('Save for this file');
    await code.notification('Saved gfx950').waitFor();
    assert.match(read('gfxasm.toml'), /kernel\.s[^]*gfx950/);
    await code.moveTo(9, 3);
    await code.page.keyboard.press('Control+s');
    const edited = kernel.replace('b23', 'b32').replace('s[0:1]', 's[0:1] sc1');
    await eventually(() => assert.equal(read('kernel.s'), edited));
  },

  async "a macro is expanded, and a line's pages are shown"(code) {
    await code.run('gfxasm: Expand the Macro at the Cursor');
    await code.page.locator('.view-line', {hasText: 'v_mul_f32 v[2], 2.0, v[2]'}).waitFor();
    for (const [command, text] of [
      ['Which Targets Accept', 'gfx1250'],
      ['Explain the Rule or', 'Copies'],
      ['Show the Free Registers', 'VGPR'],
    ] as const) {
      await code.moveTo(8, 5);
      await code.run('View: Close Editors in Other Groups');
      await code.run(`gfxasm: ${command}`);
      await code.webview.getByText(text).first().waitFor();
    }
    await code.moveTo(8, 5);
    await code.run('View: Close Editors in Other Groups');
  },

  async 'x86 and associated files are left alone, and a new kernel is recognised'(code) {
    await code.open('x86.s');
    await code.open('associated.s');
    // Files are looked at in order, so once this one is taken, the two before it have been passed over.
    await code.open('new.s');
    await code.moveTo(1, 1);
    await code.page.keyboard.type('s_endpgm');
    await code.waitForLanguage('AMDGPU');
    for (const [name, language] of [
      ['associated.s', 'Ini'],
      ['x86.s', 'Plain Text'],
    ] as const) {
      await code.open(name);
      await code.waitForLanguage(language);
      await code.targetItem.waitFor({state: 'hidden'});
    }
    await code.waitForErrors(0);
  },

  async 'a snippet gives a whole kernel'(code) {
    await code.open('new.amdgcn');
    await code.moveTo(1, 1);
    await code.page.keyboard.type('kernel-gfx11');
    await (await code.suggestion('kernel-gfx11')).click();
    await code.targetItem.getByText('gfx1100 wave32').waitFor();
    await code.waitForErrors(0);
  },

  async 'a fragment is checked through the file that is chosen'(code) {
    await code.open('part.inc');
    for (const [name, target] of [
      ['cdna.s', 'gfx90a'],
      ['rdna.s', 'gfx1030'],
    ] as const) {
      await code.targetItem.waitFor();
      await code.run('gfxasm: Choose the Including File');
      await code.page.locator('.quick-input-title', {hasText: 'Check this file through'}).waitFor();
      await code.pick(name);
      await code.targetItem.getByText(target).waitFor();
    }
  },

  async 'a setting reaches the server, which takes all the defaults'(code) {
    await code.open('kernel.s');
    server.writeMachineSettings({'gfxasm.inlayHints.addresses': true});
    await code.line('00 00 81 bf').waitFor();
    assert.equal(await code.notification('ignores its setting').count(), 0);
  },

  async 'a missing or dying server says what to do'(code) {
    server.writeMachineSettings({'gfxasm.server.path': pathOf('nowhere')});
    await code.notification(/there is no such program.*gfxasm\.server\.path/).waitFor();

    const noting = writeProgram('noting', `[ "$1" = lsp ] && echo $$ >"$0.pid"\nexec "${binary}" "$@"`);
    server.writeMachineSettings({'gfxasm.server.path': noting});
    for (let count = 0; count < 3; count++) {
      // A new server knows only the saved target, which tells its status from the last one's.
      await code.targetItem.getByText('gfx950').waitFor();
      await code.chooseTarget('gfx942');
      await code.targetItem.getByText('gfx942').waitFor();
      process.kill(Number(read('noting.pid')), 'SIGKILL');
    }
    await code.notification('files are not being checked').waitFor();
    await code.targetItem.getByText('gfxasm stopped').waitFor();
    await code.run('gfxasm: Restart the Server');
    await code.targetItem.getByText('gfx950').waitFor();
  },
};

test('a kernel is edited in VS Code', async context => {
  context.after(() => server.stop());
  writeWorkspace();
  const code = await server.start();
  for (const [name, step] of Object.entries(steps)) {
    console.log(name);
    await step(code).catch(async (error: unknown) => {
      console.log(`The window shows:\n${await code.page.locator('body').innerText()}`);
      throw error;
    });
  }
  assert.ok(!existsSync(pathOf('trap.ran')), "a program that the workspace's settings name was run");
});
