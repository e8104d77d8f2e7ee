// The server's commands, as docs/protocol.md describes them. Only the keys that the extension reads are here.

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface InDocument {
  textDocument: {uri: string};
}

export interface AtCursor extends InDocument {
  position: Position;
}

export interface Page {
  markdown: string;
}

export interface Status extends Page {
  uri: string;
  text: string;
  target: string | null;
  wave: number | null;
  stepping: string | null;
  isGuess: boolean;
  chosen: {target: string | null; wave: number | null; stepping: string | null};
  reasons: {setting: string; value: string; reason: string}[];
}

export interface StatusWithChoices extends Status {
  choices: {target: string; architecture: string; waves: number[]; steppings: string[]}[];
}

export interface TargetChoice {
  target?: string;
  wave?: number;
  stepping?: string;
  reset?: true;
}

export interface Includers {
  current: string | null;
  includers: string[];
}

export interface Field {
  name: string;
  kind: 'opcode' | 'operand' | 'modifier' | 'reserved' | 'other';
  bits: [high: number, low: number][];
  valueText: string;
  binary: string;
  meaning: string;
  ranges: Range[];
}

export interface Inspection {
  target: string;
  wave: number;
  text: string;
  encoding: string;
  bytes: string;
  words: string[];
  expansion: number;
  expansionCount: number;
  notes: string[];
  fields: Field[];
}

export interface Expansion {
  text: string;
  lines: {location: {uri: string; range: Range} | null}[];
}

/** Each command's argument and answer. Any of them may answer `null` instead. */
export interface Commands {
  'gfxasm.status': [InDocument, StatusWithChoices];
  'gfxasm.setTarget': [InDocument & TargetChoice, Status];
  'gfxasm.saveTarget': [InDocument & {scope: 'file' | 'project'}, {uri: string; message: string}];
  'gfxasm.inspect': [AtCursor & {expansion: number}, Inspection];
  'gfxasm.includers': [InDocument, Includers];
  'gfxasm.setIncluder': [InDocument & {includer: string | null}, Includers];
  'gfxasm.explain': [Partial<InDocument> & {name: string}, Page];
  'gfxasm.expand': [InDocument | AtCursor, Expansion];
}
