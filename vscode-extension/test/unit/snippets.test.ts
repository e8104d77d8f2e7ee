import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {test} from 'node:test';
import {snippets} from '../../src/snippets';
import {binary} from '../paths';

/** The text with each placeholder at its default, once for each option of the snippet's choice. */
function expansionsOf(body: string): string[] {
  const defaults = new Map([...body.matchAll(/\$\{(\d):([^}]*)\}/g)].map(match => [match[1], match[2]]));
  const text = body.replace(
    /\$\{(\d):[^}]*\}|\$(\d)/g,
    (_, first?: string, again?: string) => defaults.get(first ?? again) ?? '',
  );
  const choice = /\$\{\d\|(.*?)\|\}/.exec(text);
  return choice?.[1]?.split(',').map(option => text.replace(choice[0], option)) ?? [text];
}

for (const [name, {prefix, body}] of Object.entries(snippets)) {
  test(`the snippet "${name}" lints clean`, () => {
    const options = prefix.startsWith('kernel') ? [] : ['--target', 'gfx942'];
    for (const input of expansionsOf(body.join('\n'))) {
      const lint = spawnSync(binary, ['lint', '-', '--format', 'json', ...options], {input, encoding: 'utf8'});
      const {files} = JSON.parse(lint.stdout) as {files: {diagnostics: unknown[]}[]};
      assert.deepEqual(
        files.map(file => file.diagnostics),
        [[]],
        `${input}\n${lint.stdout}`,
      );
      assert.equal(lint.status, 0);
    }
  });
}
