import type { Declaration } from '../../domain/work/criteria-events.ts';
import { COMMAND_KINDS } from '../../domain/work/model.ts';
import { randomId } from '../../kernel/ids.ts';
import { usageError } from '../../kernel/refusal.ts';
import { count, oneLine, shellWord } from '../../kernel/text.ts';
import type { Context } from '../../project/context.ts';
import { keepHoldout } from '../../project/holdouts.ts';
import type { InputOf } from '../command.ts';
import { texts } from '../inputs.ts';

export const commandFlags = {
  check: texts('"cN <command>": must fail before the work and pass after it.'),
  guard: texts('"cN <command>": must pass after the work, and may pass already.'),
  holdout: texts('"cN <command>": must pass after the work, and is hidden from the worker.'),
  verify: texts('"cN <words>": how to check it. Never run.'),
};
export const criterionFlags = { ...commandFlags, owner: texts('"cN person": only the owner can say that it is met.') };

type Flags = Partial<InputOf<typeof criterionFlags>>;
/** The criterion with this number, or the words for why the flag cannot have it. */
type Target = (number: number | undefined, example: string) => Declaration | string;

export const newCriterion = (text: string): Declaration => ({ id: randomId('k', 8), text, commands: [] });

function applyFlags(flags: Flags, target: Target, context: Context) {
  const wrong = (message: string) => usageError(message, ['muster work add --help']);
  function* bound(flag: keyof Flags) {
    for (const given of flags[flag] ?? []) {
      const [, number, value = given] = /^\s*c(\d+):?(?:\s+|$)(.*)$/is.exec(given) ?? [];
      const said = `--${flag} "${oneLine(given, 60)}"`;
      const criterion = target(
        number ? Number(number) : undefined,
        `--${flag} ${shellWord(`c1 ${oneLine(given, 60)}`)}`,
      );
      if (typeof criterion === 'string') throw wrong(`${said} ${criterion}.`);
      if (!value.trim()) throw wrong(`${said} has nothing after the criterion.`);
      yield [criterion, value] as const;
    }
  }

  for (const [criterion, value] of bound('owner')) {
    if (value.trim() !== 'person') throw wrong(`--owner takes only "person", not "${oneLine(value, 60)}".`);
    if (criterion.owner) throw wrong('--owner is stated once for a criterion.');
    criterion.owner = 'person';
  }
  for (const [criterion, value] of bound('verify'))
    criterion.verify = criterion.verify && flags.verify?.[1] ? `${criterion.verify}\n${value}` : value;
  for (const kind of COMMAND_KINDS)
    for (const [criterion, value] of bound(kind))
      criterion.commands.push({ kind, command: kind === 'holdout' ? keepHoldout(context, value) : value });
}

/** For a new unit, whose criteria are c1..cN in order. */
export function applyToAll(criteria: Declaration[], flags: Flags, context: Context) {
  const target: Target = (number, example) =>
    number === undefined
      ? `must begin with the criterion that it is for, as in ${example}`
      : (criteria[number - 1] ??
        `names c${number}, but --criteria gives ${count(criteria.length, 'criterion', 'criteria')}`);
  applyFlags(flags, target, context);
  return criteria;
}

/** For a command about one criterion, where the "cN" can be left out. */
export function applyToOne(criterion: Declaration, own: number, flags: Flags, context: Context) {
  applyFlags(
    flags,
    (number = own) => (number === own ? criterion : `names c${number}, but this command is about c${own}`),
    context,
  );
  return criterion;
}
