import * as v from 'valibot';
import { describeIssue, line, listOf, shellCommand } from '../../domain/fields.ts';
import type { Declaration } from '../../domain/work/criteria-events.ts';
import { decodeText, readUserFile } from '../../host/text-file.ts';
import { maskCredentials } from '../../kernel/credentials.ts';
import { messageOf, Refusal } from '../../kernel/refusal.ts';
import { oneLine } from '../../kernel/text.ts';
import { splitLines } from '../../ledger/byte-lines.ts';
import { newCriterion } from '../work/criteria-flags.ts';

export const MOST_MIB = 128;
export const MOST_UNITS = 250_000;

const key = v.pipe(
  v.union([v.string(), v.pipe(v.number(), v.safeInteger(), v.transform(String))], 'must be a string'),
  line,
  v.check((text) => text.isWellFormed() && !text.includes('\0'), 'must be plain text'),
);
const notAList = v.custom<object>(
  (value) => typeof value === 'object' && !!value && !Array.isArray(value),
  'must be an object',
);

// Strict, so that a misspelt "after" or "check" is not dropped without a word.
const unitLine = v.pipe(
  notAList,
  v.strictObject({
    key,
    outcome: line,
    criteria: v.nullish(
      listOf(
        v.strictObject({ text: line, check: v.nullish(shellCommand) }, 'must be like {"text": "…", "check": "…"}'),
      ),
      [],
    ),
    after: v.nullish(listOf(key), []),
  }),
);

export interface UnitLine {
  number: number;
  key: string;
  outcome: string;
  criteria: Declaration[];
  after: string[];
}

export const badLine = (
  file: string,
  number: number,
  cause: string,
  code = 'bad-line',
  hints = ['muster work import --help'],
) => new Refusal(code, `${file}, line ${number}: ${cause} Nothing was imported.`, hints);

function parse(bytes: Buffer, file: string, number: number): UnitLine | undefined {
  const text = decodeText(bytes, `${file}, line ${number},`);
  if (text.trim() === '') return undefined;
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw badLine(
      file,
      number,
      `not JSON (${oneLine(maskCredentials(messageOf(error)))}). Each unit is one object on one line.`,
    );
  }
  const { success, output, issues } = v.safeParse(unitLine, json, { abortEarly: true });
  if (!success) throw badLine(file, number, `${oneLine(maskCredentials(describeIssue(issues[0])), 200)}.`);
  // No spreads: the objects that they make take several times the memory.
  const criteria = output.criteria.map(({ text, check }) =>
    Object.assign(newCriterion(text), check && { commands: [{ kind: 'check', command: check }] }),
  );
  return { number, key: output.key, outcome: output.outcome, criteria, after: output.after.slice() };
}

/** The units of a file by key, in its order. */
export function readUnitLines(path: string, file: string) {
  const units = new Map<string, UnitLine>();
  let number = 0;
  for (const bytes of splitLines([readUserFile(path, MOST_MIB * 2 ** 20)])) {
    const unit = parse(bytes, file, ++number);
    if (!unit) continue;
    const earlier = units.get(unit.key);
    if (earlier)
      throw badLine(file, number, `the key "${oneLine(unit.key)}" is on line ${earlier.number} too.`, 'duplicate-key');
    if (units.set(unit.key, unit).size > MOST_UNITS)
      throw new Refusal('too-large', `${file} holds more than the limit of ${MOST_UNITS} units. Import it in parts.`);
  }
  if (units.size === 0) throw new Refusal('empty-file', `${file} holds no units.`, ['muster work import --help']);
  return units;
}
