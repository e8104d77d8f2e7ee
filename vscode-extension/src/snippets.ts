// The snippets, in VS Code's format. The build writes them to snippets.json.

export interface Snippet {
  prefix: string;
  description: string;
  body: string[];
}

/** What differs between the chips' kernels. */
interface Family {
  name: string;
  targets: string[];
  wave: 32 | 64;
  load: string;
  wait: string;
  store: string;
  fields?: string[];
}

const dwords = {load: 's_load_dwordx2', wait: 's_waitcnt lgkmcnt(0)', store: 'global_store_dword'};
const bits = {load: 's_load_b64', wait: 's_wait_kmcnt 0', store: 'global_store_b32'};
const families: Family[] = [
  {...dwords, name: 'gfx9', targets: ['gfx906', 'gfx900', 'gfx908'], wave: 64},
  {...dwords, name: 'cdna', targets: ['gfx942', 'gfx90a', 'gfx950'], wave: 64, fields: ['.amdhsa_accum_offset 4']},
  {...dwords, name: 'gfx10', targets: ['gfx1030', 'gfx1010'], wave: 32},
  {
    ...bits,
    name: 'gfx11',
    targets: ['gfx1100', 'gfx1101', 'gfx1102', 'gfx1150', 'gfx1151'],
    wave: 32,
    wait: dwords.wait,
  },
  {...bits, name: 'gfx12', targets: ['gfx1201', 'gfx1200', 'gfx1250', 'gfx1251'], wave: 32},
];

function kernel({name, targets, wave, load, wait, store, fields = []}: Family): Snippet {
  const descriptor = [
    '.amdhsa_user_sgpr_kernarg_segment_ptr 1',
    '.amdhsa_kernarg_size 8',
    '.amdhsa_next_free_vgpr .amdgcn.next_free_vgpr',
    '.amdhsa_next_free_sgpr .amdgcn.next_free_sgpr',
    ...(wave === 32 ? ['.amdhsa_wavefront_size32 1'] : []),
    ...fields,
  ];
  // The indentation is spaces, since VS Code may keep a tab and YAML takes none.
  const body = `.amdgcn_target "amdgcn-amd-amdhsa--\${1|${targets.join(',')}|}"

.text
.globl \${2:fill}
.p2align 8
.type $2,@function
$2:
  // out[lane] = lane
  ${load} s[2:3], s[0:1], 0
  v_lshlrev_b32 v1, 2, v0
  ${wait}
  ${store} v1, v0, s[2:3]$0
  s_endpgm
.L$2_end:
.size $2, .L$2_end - $2

.rodata
.p2align 6
.amdhsa_kernel $2
  ${descriptor.join('\n  ')}
.end_amdhsa_kernel

.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: $2
    .symbol: $2.kd
    .kernarg_segment_size: 8
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .sgpr_count: 10
    .vgpr_count: 2
    .wavefront_size: ${wave}
    .max_flat_workgroup_size: 256
    .args:
      - { .name: out, .offset: 0, .size: 8, .value_kind: global_buffer, .address_space: global }
...
.end_amdgpu_metadata
`;
  return {
    prefix: `kernel-${name}`,
    description: `A whole kernel, with its descriptor and metadata, for ${targets.join(', ')}`,
    body: body.split('\n'),
  };
}

function block(prefix: string, description: string, first: string, last: string): Snippet {
  return {prefix, description, body: [first, '\t$0', last]};
}

export const snippets: Record<string, Snippet> = {
  ...Object.fromEntries(families.map(family => [`Kernel for ${family.name}`, kernel(family)])),
  'Macro': block('.macro', 'Define a macro', '.macro ${1:name} ${2:parameter}', '.endm'),
  'Repetition': block('.rept', 'Repeat some lines', '.rept ${1:4}', '.endr'),
  'Loop over values': block('.irp', 'Repeat some lines for each value', '.irp ${1:index}, ${2:0, 1, 2, 3}', '.endr'),
  'Conditional': block('.if', 'Assemble some lines only if an expression is not zero', '.if ${1:1}', '.endif'),
};
