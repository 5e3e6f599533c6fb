import * as v from 'valibot';
import { line, shellCommand } from '../domain/fields.ts';
import type { Declaration } from '../domain/work/criteria-events.ts';
import { blockedCommands } from '../gate/shell/blocked.ts';
import type { Config } from '../host/config/schema.ts';
import { randomId } from '../kernel/ids.ts';
import { oneLine } from '../kernel/text.ts';

export const commandFields = { check: v.optional(shellCommand), guard: v.optional(shellCommand) };

/** A criterion as an agent proposes it. */
export const proposedCriterion = v.strictObject({ text: line, ...commandFields, forPerson: v.optional(v.boolean()) });
export type ProposedCriterion = v.InferOutput<typeof proposedCriterion>;

export const upTo = <Item extends v.GenericSchema>(most: number, item: Item) =>
  v.pipe(v.array(item), v.maxLength(most));
/** A list that may be left out. */
export const anyOf = <Item extends v.GenericSchema>(most: number, item: Item) =>
  v.optional(upTo(most, item), () => [] as never[]);

export const commandsIn = (proposed: Pick<ProposedCriterion, 'check' | 'guard'>) =>
  (['check', 'guard'] as const).flatMap((kind) => (proposed[kind] ? [{ kind, command: proposed[kind] }] : []));

export const declarationOf = (proposed: ProposedCriterion): Declaration => ({
  id: randomId('k', 8),
  text: proposed.text,
  commands: commandsIn(proposed),
  owner: proposed.forPerson ? 'person' : undefined,
});

export function criterionFaults(proposed: ProposedCriterion, { policy }: Config) {
  const commands = commandsIn(proposed).map(({ command }) => command);
  const said = `The criterion "${oneLine(proposed.text)}"`;
  return [
    ...(proposed.forPerson && commands.length > 0 ? [`${said} is for a person, so it cannot have a command too.`] : []),
    ...blockedCommands(commands, policy.blocked_commands).map((words) => `${said} runs "${words}", which is blocked.`),
  ];
}
