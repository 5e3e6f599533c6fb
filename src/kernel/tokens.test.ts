import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokens, withinTokens } from './tokens.ts';

test('ids and other scripts cost more than words', () => {
  expect(['the old importer', 'w-8f3k2m9x1q7z', '請求書', '🧪'].map(estimateTokens)).toEqual([5, 14, 9, 4]);
});

test('cut text is within its price, whole characters, and a beginning of the text', () => {
  const texts = fc.oneof(
    fc.string({ unit: 'grapheme', size: 'medium' }),
    fc.lorem({ maxCount: 40 }),
    fc.stringMatching(/^[a-z0-9 ]{80}$/),
  );
  const property = fc.property(texts, fc.integer({ min: 4, max: 60 }), (text, tokens) => {
    const cut = withinTokens(text, tokens);
    expect(estimateTokens(cut)).toBeLessThanOrEqual(tokens);
    expect(cut.isWellFormed() && text.trim().replace(/\s+/g, ' ').startsWith(cut.replace(/…$/, ''))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
