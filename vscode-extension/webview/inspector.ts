// The inspector's page. Every string that it is sent goes in as a text node.

import {bitsText, type Box, boxesByWord, operandOf, wordBits} from '../src/inspector/layout';
import type {FromPage, ToPage} from '../src/inspector/messages';
import type {Field, Inspection} from '../src/protocol';

const editor = acquireVsCodeApi();
const operandColourCount = 4;
/** How many letters of a name fit across one bit. */
const lettersPerBit = 1.7;

function send(message: FromPage): void {
  editor.postMessage(message);
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** Ties a box or a row to its field, for its colour and for pointing. */
function ofField(node: HTMLElement, fields: Field[], index: number): HTMLElement {
  const {kind, binary} = fields[index] as Field;
  node.dataset.field = `${index}`;
  node.classList.add(kind === 'operand' ? `operand-${operandOf(fields, index) % operandColourCount}` : kind);
  node.classList.toggle('unused', kind !== 'operand' && kind !== 'opcode' && !binary.includes('1'));
  return node;
}

function drawBox({field, high, low, digits}: Box, fields: Field[]): HTMLElement {
  const {name, meaning} = fields[field] as Field;
  // Two numbers run together over a narrower box.
  const ends = (digits.length < 3 ? [high] : [high, low]).map(bit => element('span', '', `${bit}`));
  const box = element(
    'div',
    'box',
    element('div', 'numbers', ...ends),
    element('div', 'digits', ...Array.from(digits, digit => element('span', '', digit))),
    element('div', name.length > digits.length * lettersPerBit ? 'name upright' : 'name', element('span', '', name)),
  );
  box.style.setProperty('--bits', `${digits.length}`);
  box.title = meaning ? `${name}: ${meaning}` : name;
  return ofField(box, fields, field);
}

function drawWords({fields, words}: Inspection): HTMLElement[] {
  return boxesByWord(fields).map((boxes, index) => {
    const caption = `Bits ${bitsText([[(index + 1) * wordBits - 1, index * wordBits]])} = `;
    return element(
      'figure',
      '',
      element('figcaption', 'quiet', caption, element('code', '', `0x${words[index] ?? ''}`)),
      element('div', 'word', ...boxes.map(box => drawBox(box, fields))),
    );
  });
}

function drawTable({fields}: Inspection): HTMLElement {
  const headings = ['Field', 'Bits', 'Value', 'Meaning'].map(text => element('th', '', text));
  const rows = fields.map(({name, bits, valueText, meaning}, index) => {
    const cells = [name, bitsText(bits), valueText].map(text => element('td', 'code', text));
    const row = element('tr', '', ...cells, element('td', '', meaning.replaceAll('; ', ';\n')));
    row.tabIndex = 0;
    return ofField(row, fields, index);
  });
  return element('table', '', element('tr', 'quiet', ...headings), ...rows);
}

function drawSteps({expansion, expansionCount}: Inspection): HTMLElement[] {
  if (expansionCount < 2) return [];
  const button = (label: string, step: number): HTMLElement => {
    const node = element('button', '', label);
    node.onclick = () => send({kind: 'step', expansion: (expansion + step + expansionCount) % expansionCount});
    return node;
  };
  const count = `Instruction ${expansion + 1} of ${expansionCount} from this line`;
  return [element('nav', '', button('Previous', -1), button('Next', 1), count)];
}

function draw(inspection: Inspection): HTMLElement[] {
  const {text, encoding, target, wave, bytes, notes} = inspection;
  return [
    element('h1', 'code', text),
    element('p', 'quiet', `${encoding} on ${target} wave${wave}: `, element('code', '', bytes)),
    ...drawSteps(inspection),
    ...drawWords(inspection),
    ...notes.map(note => element('p', '', note)),
    drawTable(inspection),
  ];
}

function highlight(className: string, fields: (number | null)[]): void {
  for (const node of document.querySelectorAll<HTMLElement>('[data-field]'))
    node.classList.toggle(className, fields.includes(Number(node.dataset.field)));
}

function pointAt(target: EventTarget | null): void {
  const node = target instanceof Element ? target.closest<HTMLElement>('[data-field]') : null;
  const field = node ? Number(node.dataset.field) : null;
  if (node) highlight('marked', []);
  highlight('pointed', [field]);
  send({kind: 'point', field});
}

let shown = '';

function receive(message: ToPage): void {
  if (message.kind === 'mark') {
    highlight('marked', message.fields);
    return;
  }
  // A move of the cursor along the line brings the same again, and drawing it would lose the focus and the selection.
  const content = JSON.stringify(message);
  if (content === shown) return;
  shown = content;
  const nodes = message.kind === 'show' ? draw(message.inspection) : [element('p', 'quiet', message.text)];
  document.querySelector('main')?.replaceChildren(...nodes);
}

window.addEventListener('message', (event: MessageEvent<ToPage>) => receive(event.data));
document.addEventListener('mouseover', event => pointAt(event.target));
document.addEventListener('focusin', event => pointAt(event.target));
document.documentElement.addEventListener('mouseleave', () => pointAt(null));
window.addEventListener('blur', () => pointAt(null));
send({kind: 'ready'});
