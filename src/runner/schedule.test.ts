import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlaps } from './overlap.ts';
import { type Slot, schedule } from './schedule.ts';

const slot = (id: string, changes: Partial<Slot> = {}): Slot => ({
  id,
  lane: 'a',
  phase: 'waiting',
  priority: 5,
  order: id,
  after: [],
  touches: [],
  held: false,
  ...changes,
});

test('priority comes first, then the longest chain, then age', () => {
  const slots = [slot('a'), slot('b'), slot('c', { after: ['b'] }), slot('d', { priority: 1 }), slot('e')];
  expect(schedule(slots, 9, 0).start).toEqual(['d', 'b', 'a', 'e']);
});

test('a dependent starts on proven work only in its own lane', () => {
  const slots = [
    slot('a', { phase: 'proven' }),
    slot('b', { after: ['a'] }),
    slot('c', { after: ['a'], lane: 'other' }),
  ];
  expect(schedule(slots, 9, 0).start).toEqual(['b']);
});

test('a paused agent holds up its units alone, and the run waits for it', () => {
  const paused = slot('a', { notBefore: 10 });
  expect(schedule([paused, slot('b')], 1, 9).start).toEqual(['b']);
  expect(schedule([paused], 1, 9)).toEqual({ start: [], merge: [], idle: false });
  expect(schedule([paused], 1, 10).start).toEqual(['a']);
});

test.each([
  ['src/a.ts', 'src/a.ts', true],
  ['src/a.ts', './src/b.ts', false],
  ['src/**', 'src/deep/a.ts', true],
  ['src', 'src/deep/*.ts', true],
  ['src/*.ts', 'src/a.*', true],
  ['src/*.ts', 'src/*.css', false],
  ['src/*.ts', 'src/a.css', false],
  ['**/*.md', 'docs/a.md', true],
  ['**/*.md', 'docs', true],
  ['src/api/**', 'src/apiary/**', false],
  ['{src,lib}/a.ts', 'lib/a.ts', true],
  ['app/[id]/page.tsx', 'app/[id]/page.tsx', true],
])('%s and %s overlap: %s', (one, other, expected) => {
  expect([overlaps([one], [other]), overlaps([other], [one])]).toEqual([expected, expected]);
});

const plans = fc.array(
  fc.record({
    priority: fc.integer({ min: 1, max: 3 }),
    lane: fc.constantFrom('a', 'b'),
    after: fc.array(fc.nat(), { maxLength: 2 }),
    touches: fc.subarray(['src/a.ts', 'src/*.ts', 'lib/**', 'docs']),
    refusals: fc.nat(2),
    fails: fc.integer({ min: 0, max: 5 }).map((n) => n === 0),
  }),
  { maxLength: 14 },
);

test('whatever finishes when, limits hold and every unit that can be proven is', () => {
  const run = (plan, parallel, picks: number[]) => {
    const units = plan.map((unit, n) => ({
      ...unit,
      ...slot(`u${n}`, unit),
      after: n > 0 ? unit.after.map((other) => `u${other % n}`) : [],
    }));
    const byId = (id) => units.find((unit) => unit.id === id);
    const inPhase = (...phases) => units.filter(({ phase }) => phases.includes(phase));
    for (let step = 0; ; step++) {
      const { start, merge, idle } = schedule(units, parallel, 0);
      if (idle) break;
      for (const unit of start.map(byId)) {
        expect(unit.after.map(byId).filter((other) => other.phase !== 'proven' || other.lane !== unit.lane)).toEqual(
          [],
        );
        Object.assign(unit, { phase: 'working', held: true });
      }
      for (const { lane, ids } of merge) {
        expect(inPhase('merging').filter((unit) => unit.lane === lane)).toEqual([]);
        for (const id of ids) byId(id).phase = 'merging';
      }
      const busy = inPhase('working', 'judging', 'queued', 'merging');
      expect(inPhase('working').length).toBeLessThanOrEqual(parallel);
      expect(busy.filter((a) => busy.some((b) => a !== b && overlaps(a.touches, b.touches)))).toEqual([]);

      // Were nothing under way while the run is not idle, it would wait for ever.
      const moving = inPhase('working', 'judging', 'merging');
      const unit = moving[picks[step % picks.length] % moving.length];
      if (unit.phase === 'working') unit.phase = 'judging';
      else if (unit.phase === 'merging') unit.phase = 'proven';
      else unit.phase = unit.refusals-- > 0 ? 'waiting' : unit.fails ? 'finished' : 'queued';
    }
    const provable = (unit) =>
      !unit.fails && unit.after.map(byId).every((other) => other.lane === unit.lane && provable(other));
    expect(inPhase('proven')).toEqual(units.filter(provable));
  };
  fc.assert(fc.property(plans, fc.integer({ min: 1, max: 5 }), fc.array(fc.nat(), { minLength: 1 }), run), {
    seed: 20,
    numRuns: 150,
  });
});
