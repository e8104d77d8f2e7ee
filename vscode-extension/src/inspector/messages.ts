// What the extension and the inspector's page say to each other. Fields are named by their index in the inspection.

import type {Inspection} from '../protocol';

export type ToPage =
  {kind: 'show'; inspection: Inspection} | {kind: 'notice'; text: string} | {kind: 'mark'; fields: number[]};

export type FromPage = {kind: 'ready'} | {kind: 'point'; field: number | null} | {kind: 'step'; expansion: number};
