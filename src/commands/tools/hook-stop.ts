import * as v from 'valibot';
import { describeCriterion, describeProgress, uncovered } from '../../domain/work/coverage.ts';
import { UNITS, type Unit } from '../../domain/work/model.ts';
import { nextStepFor } from '../../domain/work/next-step.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { oneLine } from '../../kernel/text.ts';
import { identifyCaller } from '../../project/caller.ts';
import type { Context } from '../../project/context.ts';
import { defineCommand } from '../command.ts';

const MAX_INPUT_BYTES = 16 * 2 ** 20;
const MOST_NAMED = 10;

const hookInput = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ session_id: v.optional(v.string()), stop_hook_active: v.optional(v.boolean()) }),
);

/** Whether anything on it is up to its holder: what is blocked, or for a person, is not. */
const canMoveOn = (unit: Unit) =>
  uncovered(unit).length === 0 || uncovered(unit).some(({ block, owner }) => !block && !owner);

const reminder = (unit: Unit) =>
  [
    `You hold ${unit.id}, "${oneLine(unit.outcome)}", and it is not done: ${describeProgress(unit)}.`,
    ...uncovered(unit)
      .slice(0, MOST_NAMED)
      .map((criterion) => `  ${oneLine(describeCriterion(unit, criterion), 300)}`),
    `Next: ${nextStepFor(unit)}`,
    `If you must stop here, say where it stands: muster work report ${unit.id} "<what is left>"`,
  ].join('\n');

async function heldUnits(context: Context) {
  const { writer, env, readInput } = context.session;
  const bytes = writer.by === 'agent' ? await readInput?.(MAX_INPUT_BYTES) : undefined;
  const { success, output } = v.safeParse(hookInput, new TextDecoder().decode(bytes).trim() || '{}');
  // Input that cannot be read might have said that the agent has been told already.
  if (!success || output.stop_hook_active) return [];
  const session = { MUSTER_ACTOR: env.MUSTER_ACTOR, CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: output.session_id };
  const names = [writer.actor, identifyCaller(session, writer.via, false).actor];
  const active = (await context.read()).list<Unit>(UNITS.withStatus('active'));
  return active.filter((unit) => unit.claim && !unit.claim.run && names.includes(unit.claim.actor) && canMoveOn(unit));
}

export default defineCommand({
  input: {},
  help: 'It speaks once for each stop, and never again in answer to its own reminder. It is no gate.',
  async run(_, context) {
    const held = await heldUnits(context).catch((error) => {
      if (error instanceof Refusal) return [];
      throw error;
    });
    return { units: held.map(({ id }) => id), reason: held.slice(0, MOST_NAMED).map(reminder).join('\n\n') };
  },
  show: ({ reason }) => reason && JSON.stringify({ decision: 'block', reason }),
});
