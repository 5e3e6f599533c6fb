import { BETWEEN_NAMES, hasFailed, hasPassed, type TestResult } from './reports/report.ts';

export interface Comparison {
  /** Failing now, and not on the base: `broke` passed or was skipped there, `fresh` was not seen there. */
  broke: TestResult[];
  fresh: TestResult[];
  /** Passed on the base, and is now skipped or gone. As the base had them. */
  lost: TestResult[];
  /** Passing now, and not seen on the base. */
  gained: TestResult[];
}

type Key = (test: TestResult) => string;

const placeOf: Key = ({ file, name }) => `${file}\0${name}`;

/** Without what differs from run to run or from one formatter to another. */
const steady: Key = ({ name }) =>
  name
    .toLowerCase()
    .replace(/\b0x[\da-f]{6,}|\b[\da-f]{8}-[\da-f-]{27}|\d{4}-\d\d-\d\dt[\d:.]+|\b\d{13}\b|[\d.]+ ?ms\b/g, '#')
    .replace(/["'`]/g, '')
    .replace(/\s+/g, ' ');

/** Its title alone, without its groups or the id of a parameterised case. */
export const titleOf = (name: string) =>
  name
    .replace(/(?<=^[\w >]+\w)\[.*\]$/s, '')
    .split(BETWEEN_NAMES)
    .at(-1) ?? '';

/** Takes out of both lists the pairs that agree on `key`, each test once. */
function pairOff(sides: { base: TestResult[]; now: TestResult[] }, key: Key) {
  const open = new Map<string, TestResult[]>();
  for (const test of sides.now) {
    const same = open.get(key(test));
    if (same) same.push(test);
    else open.set(key(test), [test]);
  }
  const pairs: [base: TestResult, now: TestResult][] = [];
  sides.base = sides.base.filter((test) => {
    const partner = open.get(key(test))?.pop();
    if (partner) pairs.push([test, partner]);
    return !partner;
  });
  sides.now = [...open.values()].flat();
  return pairs;
}

/** The tests of `these` that `those` has no counterpart for. */
export function beyond(these: TestResult[], those: TestResult[], key: Key = placeOf) {
  const sides = { base: these, now: those };
  pairOff(sides, key);
  return sides.base;
}

/** Follows each test of the base to where it now is. Names are a multiset: two of one name need two. */
export function compareTests(base: TestResult[], now: TestResult[]): Comparison {
  const sides = { base, now };
  const pairs = [placeOf, (test: TestResult) => test.name, steady].flatMap((key) => {
    pairOff(sides, (test) => test.status + key(test));
    return pairOff(sides, key);
  });
  // A test may be regrouped or parameterised, as long as it keeps its title and no case goes without one in its place.
  pairOff(sides, (test) => test.status + titleOf(steady(test)));
  const gained = sides.now.filter(hasPassed);
  const groups = new Set(gained.flatMap((test) => steady(test).split(BETWEEN_NAMES).slice(0, -1)));
  const gone = sides.base.filter((test) => hasPassed(test) && !groups.has(titleOf(steady(test))));
  return {
    broke: pairs.filter(([was, is]) => hasFailed(is) && !hasFailed(was)).map(([, is]) => is),
    fresh: sides.now.filter(hasFailed),
    lost: [...pairs.filter(([was, is]) => hasPassed(was) && is.status === 'skipped').map(([was]) => was), ...gone],
    gained,
  };
}
