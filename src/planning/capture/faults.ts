import { isAbsolute, posix } from 'node:path';
import { INTEGRATION_QUESTIONS } from '../../domain/briefs/plan.ts';
import { matcher } from '../../gate/test-files.ts';
import type { Config } from '../../host/config/schema.ts';
import { oneLine } from '../../kernel/text.ts';
import { commandsIn, criterionFaults } from '../criteria.ts';
import type { Reading } from '../text/reading.ts';
import type { PlannedUnit, PlannerAnswer } from './answer.ts';
import type { Member } from './graph.ts';

/** What an answer is held against. */
export interface Facts {
  reading: Reading;
  files: string[];
  flags: string[];
  config: Config;
}

const leavesRepository = (path: string) => isAbsolute(path) || path.split('/').includes('..');
/** Models cite a place as `src/app.ts:12`. */
const fileIn = (cited: string) =>
  posix.normalize(cited.replace(/(?::\d+(?:[-:]\d+)?|#L\d+.*)$/, '')).replace(/\/$/, '');

function pathFaults({ key, touches, mayChange, integration }: PlannedUnit, files: string[]) {
  const cited = INTEGRATION_QUESTIONS.flatMap((question) => integration?.[question]?.paths ?? []);
  const outside = [...touches, ...mayChange, ...cited].filter(leavesRepository);
  if (outside.length > 0) return outside.map((path) => `"${key}": give ${path} as a path from the repository's root.`);
  const exists = (path: string) => files.some((file) => file === path || file.startsWith(`${path}/`));
  return [
    ...cited
      .filter((path) => !exists(fileIn(path)))
      .map((path) => `"${key}" cites ${path}, which is not in the repository or in the touches of a unit before it.`),
    ...mayChange
      .filter((glob) => !files.some(matcher([glob])))
      .map((glob) => `"${key}" has ${glob} under mayChange, which matches no existing file. New files need no entry.`),
  ];
}

function unitFaults(unit: PlannedUnit, files: string[], config: Config) {
  const { key, criteria, layer } = unit;
  const { layers } = config;
  return [
    ...(criteria.flatMap(commandsIn).length === 0
      ? [`"${key}" has no check or guard, so it could not be proved.`]
      : []),
    ...(layer && layers.length > 0 && !layers.includes(layer)
      ? [`"${key}" has the layer "${layer}", which is not one of: ${layers.join(', ')}.`]
      : []),
    ...criteria.flatMap((criterion) => criterionFaults(criterion, config)),
    ...pathFaults(unit, files),
  ];
}

/** What is wrong with an answer, apart from how its units fit together. */
export function faultsOf(answer: PlannerAnswer, members: Member[], { reading, files, flags, config }: Facts) {
  const { requirements, assumptions } = answer;
  // For each unit, the files that it and the units before it are to make.
  const made = new Map<string, Set<string>>();
  const ofUnits = members.flatMap(({ key, after, touches, written, kept }) => {
    const before = after.flatMap((other) => [...(made.get(other) ?? [])]);
    made.set(key, new Set([...before, ...touches.map(fileIn)]));
    return written && !kept ? unitFaults(written, [...files, ...before], config) : [];
  });
  return [
    ...(requirements.length === 0 ? ['The plan lists no requirement.'] : []),
    ...requirements.flatMap(({ quote }) => reading.quoteFault(quote) ?? []),
    ...requirements.flatMap(({ quote, units }) =>
      units.length > 0 ? [] : `No unit serves "${oneLine(quote)}". If it holds already, give a unit a guard for it.`,
    ),
    ...assumptions.flatMap(({ flag }) => (flag && !flags.includes(flag) ? `There is no flag "${flag}".` : [])),
    ...ofUnits,
  ];
}
