// The settings, as the server gets them.

import {homedir} from 'node:os';
import {isAbsolute, join} from 'node:path';
import * as vscode from 'vscode';

export const section = 'gfxasm';

/**
 * The program that the user's own settings name, or `''`. Machine scope is not enough: VS Code lets a workspace write
 * the whole section as one object, and does not look at the scopes of the keys in it.
 */
export function programSetting(key: 'server.path' | 'assembler'): string {
  const value = vscode.workspace.getConfiguration(section).inspect(key)?.globalValue;
  const path = typeof value === 'string' ? value.trim() : '';
  return path.startsWith('~/') ? join(homedir(), path.slice(2)) : path;
}

/** True for a path that would name a different program in each workspace. */
export function isRelativePath(program: string): boolean {
  return program.includes('/') && !isAbsolute(program);
}

export function serverSettings(): Record<string, unknown> {
  const assembler = programSetting('assembler');
  return {
    ...vscode.workspace.getConfiguration().get(section, {}),
    assembler: isRelativePath(assembler) ? '' : assembler,
  };
}

export function warnOfRelativeAssembler(): void {
  if (!isRelativePath(programSetting('assembler'))) return;
  void vscode.window.showWarningMessage('gfxasm.assembler is ignored: give an absolute path, or a name on PATH.');
}
