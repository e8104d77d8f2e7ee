import assert from 'node:assert/strict';
import {test} from 'node:test';
import {boxesByWord} from '../../src/inspector/layout';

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
