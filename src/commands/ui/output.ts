import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import * as v from 'valibot';
import { UNITS, type Unit } from '../../domain/work/model.ts';
import { indent, oneLine } from '../../kernel/text.ts';
import { activityFile } from '../../site/presence.ts';
import { defineCommand } from '../command.ts';
import { optionalText, whole } from '../inputs.ts';
import { factsOf } from '../records/overview/facts.ts';
import { unitsNamed } from '../running/units-named.ts';

const MOST_UNITS = 64;

async function lastLines(file: string, most: number) {
  // The file comes with the first step and goes with its run, and its last line may be half written.
  const lines = (await readFile(file, 'utf8').catch(() => '')).split('\n').slice(0, -1);
  return lines.slice(-most).map((line): { at: number; kind: string; text: string } => JSON.parse(line));
}

export default defineCommand({
  input: {
    id: optionalText('A unit or a brief. By default all that are running.'),
    lines: v.optional(whole('How many of the latest lines of each.', 1, 1000), 20),
  },
  positionals: ['id'],
  help: "Output is kept only while its run lasts, and only in the run's own clone.",
  async run({ id, lines }, context) {
    const { state, isAbandoned } = await factsOf(context);
    const active = UNITS.withStatus('active');
    const units = id ? unitsNamed([id], state) : state.list<Unit>(active, { limit: MOST_UNITS });
    const items = await Promise.all(
      units.map(async ({ id, outcome, claim }) => ({
        id,
        outcome: oneLine(outcome, 200),
        since: claim?.at,
        abandoned: !!claim && isAbandoned(claim),
        lines: claim?.run ? await lastLines(activityFile(state.dir, basename(claim.run), id), lines) : [],
      })),
    );
    return { items, total: id ? items.length : state.count(active) };
  },
  show: ({ items }) =>
    items
      .map(({ id, outcome, lines }) => `${id}  ${outcome}\n${indent(lines.map(({ text }) => text).join('\n'))}`)
      .join('\n') || 'Nothing is running.',
});
