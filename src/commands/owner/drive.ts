import { join } from 'node:path';
import * as v from 'valibot';
import { MOST_PURSUITS, outcomeOf } from '../../domain/owner/outcome/model.ts';
import { tryLock } from '../../host/lock.ts';
import { EXIT, Refusal } from '../../kernel/refusal.ts';
import { describeSpend } from '../../kernel/spend.ts';
import { oneLine } from '../../kernel/text.ts';
import { Context } from '../../project/context.ts';
import { drive } from '../../steering/drive/drive.ts';
import { noMeasure } from '../../steering/measure.ts';
import { defineCommand } from '../command.ts';
import { described, whole } from '../inputs.ts';
import { atSite, fleetFlag } from '../running/where.ts';

const dollars = v.pipe(v.number('must be a number'), v.gtValue(0, 'must be more than 0'));

export default defineCommand({
  input: {
    briefs: v.optional(whole('The most new briefs. Each has the budget in muster.yaml.', 1, MOST_PURSUITS), 5),
    usd: v.optional(described('The most dollars in all, as far as agents report them.', dollars)),
    patience: v.optional(whole('It stops when this many briefs in a row leave the measure no closer.', 1, 1000), 2),
    fleet: fleetFlag,
  },
  quiet: true,
  help: `It asks nothing. It exits 0 at the target, 3 when it waits for the owner, and otherwise 1. Given again, it goes on with the brief that it left.

Example:
  muster drive --briefs 10 --usd 50`,
  async run(input, context) {
    if (!outcomeOf(await context.read()).measure) throw noMeasure();
    const release = tryLock(join(context.ledger.dir, 'locks', 'drive'));
    if (!release) throw new Refusal('already-driving', 'Another "muster drive" is at work here.', ['muster status']);
    // An owner who starts the loop has not asked for the briefs that it comes up with, so it never signs for them.
    const { prompter: _, ...session } = context.session;
    const loop = new Context(
      { ...session, writer: { ...session.writer, by: 'agent', actor: 'drive' } },
      context.commandLine,
    );
    return atSite(loop, input.fleet, (site) => drive(site, { ...input, again: context.commandLine })).finally(release);
  },
  show: ({ stop, message, next, briefs, spend }) =>
    [
      ...briefs.map(
        ({ id, status, title, from, to }) =>
          `${id}  ${status}  ${oneLine(title)}${to === undefined || to === from ? '' : ` (from ${from} to ${to})`}`,
      ),
      spend.calls > 0 && `Spent: ${describeSpend(spend)}`,
      `Stopped (${stop}). ${message}`,
      next && `${stop === 'owner' ? 'For the owner' : 'Next'}: ${next}`,
    ]
      .filter(Boolean)
      .join('\n'),
  exit: ({ stop }) => (stop === 'target' ? EXIT.done : stop === 'owner' ? EXIT.owner : EXIT.refused),
});
