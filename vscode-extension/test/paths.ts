import {resolve} from 'node:path';

export const root = resolve(__dirname, '../..');

/** The server under test. CTest names the one that it built. */
export const binary = resolve(process.env.GFXASM ?? `${root}/build/bin/gfxasm`);
