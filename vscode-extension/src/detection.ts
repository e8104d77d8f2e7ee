// Tells AMDGPU assembly from the other things that share its file names. It knows nothing of VS Code, and works
// without the server, so that an x86 project never starts one.

import {createReadStream} from 'node:fs';
import {stat} from 'node:fs/promises';
import {dirname, resolve} from 'node:path';
import {text as readAll} from 'node:stream/consumers';
import {minimatch} from 'minimatch';

const sharedEnding = /\.(s|asm|inc|isa|rdna|s\.txt)$/i;

/** How much of a file is read, in characters. Generated kernels can start with thousands of lines of symbols. */
const sniffLength = 512 * 1024;
const includeLimit = 16;

const commentsAndStrings = new RegExp(
  [
    /\/\*[^]*?(?:\*\/|$)/,
    /(?:\/\/|;).*/,
    /\bR"([^\s()\\]{0,16})\([^]*?(?:\)\1"|$)/,
    /'\\?.'/,
    /"(?:[^"\\\r\n]|\\\r?[^])*"?/,
  ]
    .map(part => part.source)
    .join('|'),
  'g',
);

const settingsComment = /^[ \t]*(?:\/\/|;|#|\/\*)[ \t]*gfxasm:/m;
const listingHeader = /^\S+:[ \t]+file format elf64-amdgpu/m;

const directive = /\.(?:amdgcn_|amdhsa_|amdgpu_|amd_amdgpu_|amd_kernel_code_t|hsa_code_object_)\w*\b(?![ \t]*=)/;
const chipTest = /\.(?:if|elseif|set)\b.{0,200}\.(?:amdgcn\.|option\.machine_version_)/;
// A name before a brace is the last one of a C enumeration.
const bareInstruction = /s_(?:endpgm|barrier)[ \t]*$(?!\s*[},=])|s_(?:waitcnt|nop|cbranch_\w{1,9})[ \t]+[\w.\\]/;
// ARM and RISC-V have a v0 and an s0 too, so it is the prefix and the type that mark an instruction.
const typedMnemonic =
  /(?:[sv]|ds|t?buffer|global|flat|scratch)_\w{1,40}_(?:[biuf](?:8|16|24|32|64|96|128)|dword|bf16)\w{0,40}/;
const firstOperand = /(?:[vsa]|acc)(?:\d+\b(?!\.\d|\.[bsd]\b)|\[)|(?:vcc|exec)(?:_lo|_hi)?\b|m0\b|\\\w/;
const typedInstruction = new RegExp(String.raw`${typedMnemonic.source}[ \t]+(?:${firstOperand.source})`);
const statements = [directive, chipTest, bareInstruction, typedInstruction].map(part => part.source).join('|');
const amdgpuStatement = new RegExp(String.raw`^[ \t]*(?:[\w.$]+:[ \t]*)?(?:${statements})`, 'im');

/** True for a name that AMDGPU assembly shares with other languages. */
export function hasSharedEnding(path: string): boolean {
  return sharedEnding.test(path);
}

/** True if the text has a statement that only AMDGPU assembly has, outside comments and strings. */
export function isAmdgpu(text: string): boolean {
  const start = text.slice(0, sniffLength).replace(/^\uFEFF/, '');
  const code = start.replace(commentsAndStrings, ' ');
  return settingsComment.test(start) || listingHeader.test(code) || amdgpuStatement.test(code);
}

function includesOf(path: string, text: string): string[] {
  const directives = text.slice(0, sniffLength).matchAll(/^[ \t\uFEFF]*\.include[ \t]+"(.+?)"/gim);
  return Array.from(directives, ([, name = '']) => resolve(dirname(path), name));
}

/** Empty unless it is a regular file that can be read: a pipe would never end. */
async function startOfFile(path: string): Promise<string> {
  try {
    return (await stat(path)).isFile() ? await readAll(createReadStream(path, {end: sniffLength})) : '';
  } catch {
    return '';
  }
}

/** True if an include, direct or not, is AMDGPU assembly. Many kernels only set some symbols and include their code. */
export async function includesAmdgpu(path: string, text: string): Promise<boolean> {
  const paths = includesOf(path, text).slice(0, includeLimit);
  for (const included of paths) {
    const content = await startOfFile(included);
    if (isAmdgpu(content)) return true;
    paths.push(...includesOf(included, content).slice(0, includeLimit - paths.length));
  }
  return false;
}

/** True if a key of `files.associations` covers the file. As in VS Code, one with no slash is for the name alone. */
export function isAssociated(path: string, associations: object): boolean {
  const options = {matchBase: true, nocase: true, dot: true, nonegate: true, nocomment: true};
  return Object.keys(associations).some(pattern => minimatch(path, pattern, options));
}
