import { expect, test } from 'vitest';
import { DESIGN_BRIEF } from '../../../test/support/design-brief.ts';
import { readingOf } from './reading.ts';

const unquoted = (brief: string, ...quotes: string[]) =>
  readingOf(brief)
    .unquoted(quotes)
    .map(({ text }) => text);

test.each([
  ['LF', DESIGN_BRIEF],
  ['a BOM and CRLF', `\uFEFF${DESIGN_BRIEF.replaceAll('\n', '\r\n')}`],
  ['CR', DESIGN_BRIEF.replaceAll('\n', '\r')],
  ['decomposed accents', DESIGN_BRIEF.normalize('NFD')],
])('reads a design document with %s', (_, brief) => {
  const { quoteFault } = readingOf(brief);
  const quotes = ['Add shout, which gives its text in upper case - café becomes CAFÉ.', '| twice | Add twice'];
  expect(quotes.map(quoteFault)).toEqual([undefined, undefined]);
  expect(quoteFault('Add shout, which gives its text in lower case')).toMatch(/not in the brief/);
  expect(quoteFault('Add whisper')).toMatch(/only in a code block/);
  expect(quoteFault('Translate the text')).toMatch(/non-goals/);
  expect(quoteFault('Support emoji')).toMatch(/non-goals/);
  expect(quoteFault('No flag is needed')).toBeUndefined();
  expect(unquoted(brief, ...quotes).slice(60)).toEqual([
    'which repeats its text |',
    'A template for later tickets:',
    'No flag is needed.',
  ]);
});

test.each([
  ['> Keep the\n> old “URLs”', 'keep the old "URLs"'],
  ['1. Run it\n2. See *the crash*', 'Run it\nSee the crash'],
  ['Take a\n- b as the width', 'Take a - b as the width'],
  ['把标题\n改成大写', '标题改成大写'],
  ['Rename snake\\_case', 'Rename `snake_case`'],
  ['-v should print the version', '-v should print the version'],
  ['/health must answer 200', '/health must answer 200'],
  ['```\nAdd shout\n```', 'Add shout'],
  ['Report:\n\n    It must not crash', 'It must not crash'],
  ['Out of scope: is printed for every variable', 'is printed for every variable'],
  ['Non-goals:\ncaching\nGoals:\nAdd shout', 'Add shout'],
  ['Non-goals: caching\nAdd shout', 'Add shout'],
  ['Non-goals: caching\n\n- Add shout', 'Add shout'],
  ['---\n\nAdd shout\n\n---\n', 'Add shout'],
  ['## Non-goals\n\nCaching\n\n# Next\n\nCaching of names', 'Caching'],
])('%j holds the requirement %j', (brief, quote) => expect(readingOf(brief).quoteFault(quote)).toBeUndefined());

test.each([
  ['Refuse when x < 5', 'Refuse when x > 5'],
  ['Unlock the door', 'lock the door'],
  ['Allow 100 items', 'Allow 10'],
  ['Add shout. Do not add twice.', 'Add shout … add twice'],
  ['Add **shout**', '**'],
  ['Add shout\n\n**Out of scope:**\n\n- Add twice', 'Add twice'],
  ['Add shout\n\nOut of scope:\nAdd twice', 'Add twice'],
  ['Add shout\nNon-goals: add twice', 'add twice'],
  ['Add shout\n\n- Non-goals:\n  - Add twice', 'Add twice'],
  ['Add shout\n\n## Non-goals (for now)\n\nAdd twice', 'Add twice'],
  ['Add shout\n\n<!-- Describe the bug -->', 'Describe the bug'],
])('%j does not hold the requirement %j', (brief, quote) => expect(readingOf(brief).quoteFault(quote)).toBeDefined());

test('lists what is left of a sentence, and a heading that stands alone', () => {
  expect(unquoted('Add shout and twice, and log each call.', 'Add shout', 'twice')).toEqual(['and log each call.']);
  expect(unquoted('# Plan\n## Add shout\n## Add twice', 'Add shout')).toEqual(['## Add twice']);
});

test('joins passages past a limit, and loses none', () => {
  const passages = unquoted(Array.from({ length: 1001 }, (_, index) => `- item${index}`).join('\n'));
  expect(passages.length).toBeLessThanOrEqual(200);
  expect(passages.join(' ').match(/item\d+/g)).toHaveLength(1001);
});

test('reads a brief that is nested without end', () => {
  expect(readingOf(`${'>'.repeat(100_000)} Add shout`).quoteFault('Add shout')).toBeUndefined();
});
