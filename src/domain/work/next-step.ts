import { shellWord } from '../../kernel/text.ts';
import { coverCommand, hasCommands, uncovered } from './coverage.ts';
import { statusOf, type Unit } from './model.ts';

export const addCheckCommand = ({ id, criteria }: Unit) => {
  const bare = criteria.findIndex(({ owner }) => !owner) + 1;
  return bare > 0
    ? `muster work criteria set ${id} c${bare} --check "<command that fails now and passes once it is done>"`
    : `muster work criteria add ${id} "<criterion>" --check "<command that fails now and passes once it is done>"`;
};

function afterStop(unit: Unit) {
  const { id, ending, request, findings } = unit;
  if (request) return `muster approve ${id}`;
  const paths = findings?.every(({ remedy }) => remedy === 'exemptable')
    ? findings.flatMap((found) => found.paths ?? [])
    : [];
  if (paths.length > 0) return `muster work allow ${id} ${paths.map(shellWord).join(' ')}`;
  if (ending?.reason === 'attempts-exhausted') return `muster resume ${id} --attempts 2`;
  if (ending?.terminal === 'FailedSpecGap' || ending?.reason === 'passes-before')
    return `muster work criteria set ${id} --help`;
  return `muster resume ${id}`;
}

/** The one command that moves a unit on from where it stands. */
export function nextStepFor(unit: Unit) {
  const { id } = unit;
  const byWord = uncovered(unit).find(({ commands }) => commands.length === 0);
  switch (statusOf(unit)) {
    case 'proposed':
      return `muster work accept ${id}`;
    case 'blocked':
      return unit.block?.on === 'decision' ? `muster answer ${id} "<the answer>"` : `muster work unblock ${id}`;
    case 'next':
      return hasCommands(unit) ? `muster run ${id}` : `muster work start ${id}`;
    case 'active':
      if (unit.claim?.run) return 'muster status';
      return byWord && !byWord.owner
        ? coverCommand(unit, byWord)
        : `muster work done ${id}${hasCommands(unit) ? '' : ' --report "<what came of it>"'}`;
    case 'proven':
      if (unit.landing?.pullRequest) return 'muster sync';
      return byWord ? coverCommand(unit, byWord) : `muster approve ${id}`;
    case 'stopped':
      return afterStop(unit);
    case 'done':
      return unit.done?.commit ? `muster proof ${id}` : undefined;
    case 'retired':
      return undefined;
  }
}
