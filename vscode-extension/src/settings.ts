// The settings, as the server gets them.

import {homedir} from 'node:os';
import {join} from 'node:path';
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

export function serverSettings(): Record<string, unknown> {
  return {...vscode.workspace.getConfiguration().get(section, {}), assembler: programSetting('assembler')};
}
