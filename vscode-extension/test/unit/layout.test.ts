import assert from 'node:assert/strict';
import {test} from 'node:test';
import {boxesByWord, operandOf} from '../../src/inspector/layout';

test('a field is cut at each gap and at the end of a word', () => {
  const boxes = boxesByWord([
    {
      bits: [
        [35, 35],
        [1, 0],
      ],
      binary: '100',
    },
    {bits: [[34, 30]], binary: '11001'},
  ]);
  assert.deepEqual(boxes, [
    [
      {field: 1, high: 31, low: 30, digits: '01'},
      {field: 0, high: 1, low: 0, digits: '00'},
    ],
    [
      {field: 0, high: 35, low: 35, digits: '1'},
      {field: 1, high: 34, low: 32, digits: '110'},
    ],
  ]);
});

test('the fields of one operand share its number, and those with no place in the text do not', () => {
  const at = (character: number) => [{start: {line: 0, character}, end: {line: 0, character: character + 2}}];
  const fields = [at(4), at(8), at(4), [], []].map(ranges => ({kind: 'operand' as const, ranges}));
  assert.deepEqual(
    fields.map((_, index) => operandOf(fields, index)),
    [0, 1, 0, 2, 3],
  );
});
