// Writes what the extension loads at run time into the folder that is named: build.ts FOLDER

import {mkdirSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {buildSync} from 'esbuild';
import {snippets} from './src/snippets';

const outdir = process.argv[2] ?? 'dist';
const common = {outdir, bundle: true, minifyWhitespace: true, target: 'es2022', logLevel: 'warning'} as const;

mkdirSync(outdir, {recursive: true});
buildSync({...common, entryPoints: ['src/extension.ts'], platform: 'node', external: ['vscode']});
buildSync({...common, entryPoints: ['webview/inspector.ts', 'webview/inspector.css']});
writeFileSync(join(outdir, 'snippets.json'), JSON.stringify(snippets, null, 2));
