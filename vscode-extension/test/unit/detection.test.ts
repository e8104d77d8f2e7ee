import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {test} from 'node:test';
import {hasSharedEnding, includesAmdgpu, isAmdgpu, isAssociated} from '../../src/detection';
import {root} from '../paths';

const amdgpu = [
  '.amdgcn_target "amdgcn-amd-amdhsa--gfx942"',
  '.hsa_code_object_isa 8, 0, 3, "AMD", "AMDGPU"',
  '// gfxasm: target=gfx900',
  '.if .amdgcn.gfx_generation_number == 9',
  'v_mov_b32 v0, 0',
  'V_MOV_B32 V0, 0',
  'start: s_load_dwordx2 s[0:1], s[4:5], 0',
  '/* é */ ds_read_b128 v[sum:sum+3], v0',
  's_and_b64 exec, exec, vcc',
  '.macro clear r\n\tv_mov_b32 v[\\r], 0\n.endm',
  '.macro clear r\n\tv_mov_b32 \\r, 0\n.endm',
  '// it\'s "open\n  s_endpgm',
  '\nk.o:\tfile format elf64-amdgpu\n',
];

const others = [
  '',
  'section .data\ns_len equ 4\nbuffer_size dd 0\nv_count_u32 dd 0\nsection .text\n  mov eax, [s_len]',
  '.macro v_add_f32 a, b\n  fadd \\a, \\a, \\b\n.endm\n  v_add_f32 v0.4s, v1.4s\n  vadd.f32 s0, s1, s2',
  '  addi s0, s0, 1\n  vadd.vv v0, v1, v2\n  ld a0, 0(sp)',
  '  ret  ; unlike s_endpgm\n/*\n  v_mov_b32 v0, 0\n*/\n# s_endpgm',
  'const char* code =\n  "v_mov_b32 v0, 0\\n"\n  "s_endpgm\\n";',
  'const char* code = "\\\n  v_mov_b32 v0, 0 \\n\\\n  s_endpgm \\n";',
  'const char* code = R"asm(\n  .amdgcn_target "gfx900"\n  v_mov_b32 v0, 0\n  s_endpgm\n)asm";',
  'struct Options options = {\n  .amdgpu_level = 1,\n};\ns_barrier = 0;\ns_load_b32 (s0);',
  'enum Opcode {\n  S_ENDPGM,\n  S_NOP = 2,\n  S_BARRIER\n};',
  '<?php\n$s_endpgm = 1;',
];

function asSaved(text: string): string[] {
  return [text, `\uFEFF${text}\n`, text.replaceAll('\n', '\r\n')];
}

test('AMDGPU assembly is known by one statement', () => {
  for (const text of amdgpu.flatMap(asSaved)) assert.ok(isAmdgpu(text), text);
});

test('the example kernels are AMDGPU assembly', () => {
  const names = readdirSync(`${root}/examples`, {recursive: true, encoding: 'utf8'}).filter(name =>
    name.endsWith('.s'),
  );
  assert.ok(names.length > 0);
  for (const name of names) assert.ok(isAmdgpu(readFileSync(`${root}/examples/${name}`, 'utf8')), name);
});

test('other assembly, comments and C are left alone', () => {
  for (const text of others.flatMap(asSaved)) assert.ok(!isAmdgpu(text), text);
});

test("the host compiler's output is left alone, even with AMDGPU in its names and strings", () => {
  const input =
    'const char* s_endpgm = "\\n s_endpgm\\n"; int s_barrier; int v_mov_b32(int s0) { return s0 + s_barrier; }';
  const output = execFileSync('gcc', ['-S', '-g', '-xc', '-', '-o', '-'], {input, encoding: 'utf8'});
  assert.match(output, /^s_endpgm:/m);
  assert.ok(!isAmdgpu(output));
});

test('a huge line of anything gets an answer', () => {
  for (const unit of ['v_', 'v_b32', ' ', '\n', 'a', '/*', '"\\', 'R"(', '.if ', 's_wait_', 'a:'])
    assert.ok(!isAmdgpu(unit.repeat(1_000_000)), unit);
});

test('a file is known by what it includes, past cycles, pipes and missing files', async context => {
  const folder = mkdtempSync(`${tmpdir()}/gfxasm-`);
  context.after(() => rmSync(folder, {recursive: true}));
  execFileSync('mkfifo', [`${folder}/pipe`]);
  writeFileSync(`${folder}/cycle.inc`, '.include "cycle.inc"\n  ret\n');
  writeFileSync(`${folder}/outer.inc`, '.include "code.inc"\n');
  writeFileSync(`${folder}/code.inc`, '  s_endpgm\n');
  const text = '.include "missing.inc"\n.include "pipe"\n.include "cycle.inc"\n';
  assert.ok(!(await includesAmdgpu(`${folder}/k.s`, text)));
  assert.ok(await includesAmdgpu(`${folder}/k.s`, `${text}.include "outer.inc"\n`));
});

test('only the shared endings are looked into', () => {
  for (const path of ['/k.s', '/k.S', '/k.asm', '/k.inc', '/k.isa']) assert.ok(hasSharedEnding(path), path);
  for (const path of ['/k.c', '/k.md', '/k.s/notes', '/k.rs']) assert.ok(!hasSharedEnding(path), path);
});

test('an association is matched as VS Code matches it', () => {
  assert.ok(isAssociated('/p/k.S', {'*.s': 'arm'}));
  assert.ok(isAssociated('/p/.boot/arm/k.s', {'**/arm/*.{s,inc}': 'arm'}));
  assert.ok(!isAssociated('/p/gpu/k.s', {'**/arm/*.s': 'arm', '*.inc': 'php'}));
});
