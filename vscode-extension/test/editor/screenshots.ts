// Makes the README's pictures in docs/images, from the packed extension in the real editor.

import {root} from '../paths';
import {CodeServer} from './code-server';
import type {Workbench} from './workbench';

const kernel = `// gfxasm: target=gfx942
.set position, 1
.set pair, 5

scale:
  s_load_dwordx2 s[2:3], s[0:1], 0
  v_lshlrev_b32 v[position], 3, v0
  s_waitcnt lgkmcnt(0)
  global_load_dwordx2 v[2:3], v[position], s[2:3]
  s_waitcnt vmcnt(0)
  v_fma_f32 v4, -v2, |v3|, 1.0 clamp
  v_pk_mul_f32 v[pair:pair+1], v[2:3], v[2:3]
  s_endpgm
`;

async function capture(code: Workbench, name: string, height: number): Promise<void> {
  const box = await code.page.locator('.part.editor').boundingBox();
  if (!box) throw new Error('the editor is not visible');
  const clip = {...box, height};
  await code.page.screenshot({path: `${root}/docs/images/${name}.png`, clip, animations: 'disabled'});
}

async function main(): Promise<void> {
  const server = new CodeServer();
  try {
    server.writeFile('scale.s', kernel);
    const code = await server.start({width: 1100, height: 640});
    await code.open('scale.s');
    await code.waitForErrors(1);
    await code.run('View: Toggle Primary Side Bar Visibility');
    await code.moveTo(11, 5);
    await code.run('gfxasm: Open the Encoding Inspector');
    await code.webview.locator('.box', {hasText: 'src1'}).hover();
    await code.operandMark.waitFor();
    await capture(code, 'inspector', 550);

    server.writeMachineSettings({'workbench.colorTheme': 'Light Modern'});
    await code.page.locator('.monaco-workbench.vs').waitFor();
    await code.moveTo(12, 20);
    await code.run('View: Close Editors in Other Groups');
    await (await code.hover('misaligned')).getByText('Checking for').waitFor({state: 'hidden'});
    await capture(code, 'diagnostic', 330);
  } finally {
    await server.stop();
  }
}

void main();
