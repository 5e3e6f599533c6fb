import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { inDependencyOrder } from '../../domain/work/dependencies.ts';
import { unitAdded } from '../../domain/work/events.ts';
import { UNIT, UNITS } from '../../domain/work/model.ts';
import { entryAt } from '../../host/git/paths.ts';
import { randomId } from '../../kernel/ids.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { count, oneLine } from '../../kernel/text.ts';
import type { Reader } from '../../ledger/reader.ts';
import { defineCommand } from '../command.ts';
import { text } from '../inputs.ts';
import { badLine, MOST_MIB, MOST_UNITS, readUnitLines, type UnitLine } from './import-file.ts';

const LARGE_BYTES = 1_000_000;
const MOST_LISTED = 1000;
const MOST_SHOWN = 10;

function inOrder(units: Map<string, UnitLine>, file: string) {
  const { ordered, cycle } = inDependencyOrder(
    [...units.values()],
    ({ key }) => key,
    ({ after }) => after,
  );
  if (ordered) return ordered;
  const path =
    cycle.length > 40 ? [...cycle.slice(0, 20), `… ${cycle.length - 40} more …`, ...cycle.slice(-20)] : cycle;
  const number = units.get(cycle[0] ?? '')?.number ?? 0;
  throw badLine(file, number, `"after" makes a cycle: ${path.map((key) => oneLine(key)).join(' → ')}.`, 'cycle');
}

function draftsFor(units: UnitLine[], ids: Map<string, string>, file: string, state: Reader) {
  const imported = (key: string) => state.firstTagged(UNITS.withKey(key));
  return units.map(({ key, outcome, criteria, after, number }) => {
    const twin = imported(key);
    if (twin)
      throw badLine(file, number, `the key "${oneLine(key)}" was imported before, as ${twin}.`, 'already-imported', [
        `muster work show ${twin}`,
      ]);
    const idOf = (other: string) => {
      const id = ids.get(other) ?? imported(other);
      if (!id)
        throw badLine(
          file,
          number,
          `"after" names "${oneLine(other)}", which is no key of this file or an earlier import.`,
          'unknown-key',
        );
      return id;
    };
    return unitAdded(idOf(key), {
      key,
      outcome,
      criteria,
      after: after.length > 0 ? after.map(idOf) : undefined,
    });
  });
}

export default defineCommand({
  input: { file: text('A JSON Lines file with one unit on each line.') },
  positionals: ['file'],
  help: `Each line is like:
  {"key": "slugs", "outcome": "Slugs drop accents", "criteria": [{"text": "é becomes e", "check": "npm test"}], "after": ["setup"]}

"check", "criteria" and "after" can be left out. Lines come in any order, and "after" can name keys of earlier imports.
A key is imported once. No check is run. At most ${MOST_UNITS} units and ${MOST_MIB} MiB a file.`,
  async run({ file }, context) {
    const path = resolve(context.session.cwd, file);
    // Left to itself V8 lets the heap grow to four times what is in use, which on a large file is most of a gigabyte.
    if ((entryAt(path)?.size ?? 0) > LARGE_BYTES) setFlagsFromString('--heap-growing-percent=25');
    await context.read();
    const lines = readUnitLines(path, file);
    const units = inOrder(lines, file);
    const ids = new Map(units.map(({ key }) => [key, randomId(UNIT.prefix)]));
    await context
      .write((state) => draftsFor(units, ids, file, state))
      .catch((error) => {
        const unit = error instanceof Refusal && 'draftIndex' in error ? units[Number(error.draftIndex)] : undefined;
        throw unit ? badLine(file, unit.number, error.message, error.code) : error;
      });
    const items = [...lines.keys()].slice(0, MOST_LISTED).map((key) => ({ key, id: ids.get(key) }));
    return { imported: units.length, items, total: units.length };
  },
  show: ({ items, total }) =>
    [
      `Imported ${count(total, 'unit')}.`,
      ...items.slice(0, MOST_SHOWN).map(({ id, key }) => `  ${id}  ${oneLine(key)}`),
      total > MOST_SHOWN ? 'All of them: muster work list' : 'Next: muster work list --ready',
    ].join('\n'),
});
