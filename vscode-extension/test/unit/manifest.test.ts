import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import manifest from '../../package.json';
import {binary, root} from '../paths';

const {commands, configuration} = manifest.contributes;
const settings = new Map(
  configuration.flatMap(
    ({properties}) => Object.entries(properties) as [string, {scope: string; markdownDescription: string}][],
  ),
);

test("the extension has the server's version", () => {
  assert.equal(execFileSync(binary, ['--version'], {encoding: 'utf8'}).split(' ')[1], manifest.version);
});

test('every setting is described, and every setting and command is in the manual', () => {
  const manual = readFileSync(`${root}/docs/vscode.md`, 'utf8');
  for (const [key, {markdownDescription}] of settings) {
    assert.ok(markdownDescription, key);
    assert.ok(manual.includes(key.replace(/(inlayHints\.).*/, '$1')), key);
  }
  for (const {title} of commands) assert.ok(manual.includes(title), title);
});

test('a workspace cannot set what names a program', () => {
  for (const key of ['gfxasm.server.path', 'gfxasm.assembler']) {
    assert.equal(settings.get(key)?.scope, 'machine');
    assert.ok(manifest.capabilities.untrustedWorkspaces.restrictedConfigurations.includes(key));
  }
});
