// Cuts an instruction's fields into the boxes of its diagram.

import type {Field} from '../protocol';

export const wordBits = 32;

/** Some adjacent bits of one field, within one word. */
export interface Box {
  field: number;
  high: number;
  low: number;
  digits: string;
}

/** The boxes of each word, the first word first, and in it the highest bits first. */
export function boxesByWord(fields: Pick<Field, 'bits' | 'binary'>[]): Box[][] {
  const words: Box[][] = [];
  fields.forEach(({bits, binary}, field) => {
    let used = 0;
    for (const [first, last] of bits) {
      for (let high = first; high >= last;) {
        const word = Math.floor(high / wordBits);
        const low = Math.max(last, word * wordBits);
        const digits = binary.slice(used, used + high - low + 1);
        (words[word] ??= []).push({field, high, low, digits});
        used += digits.length;
        high = low - 1;
      }
    }
  });
  return words.map(boxes => boxes.sort((one, other) => other.high - one.high));
}

/** Numbers the operands, so that the fields of one, such as its register and its `neg` bit, can share a colour. */
export function operandOf(fields: Pick<Field, 'kind' | 'ranges'>[], index: number): number {
  const keys = fields.map(({ranges}, each) => JSON.stringify(ranges.length === 1 ? ranges : each));
  const operands = new Set(keys.filter((_, each) => fields[each]?.kind === 'operand'));
  return [...operands].findIndex(key => key === keys[index]);
}

export function bitsText(bits: Field['bits']): string {
  return bits.map(([high, low]) => (high === low ? `${high}` : `${high}:${low}`)).join(', ');
}
