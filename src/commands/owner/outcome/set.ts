import * as v from 'valibot';
import { outcomeSet } from '../../../domain/owner/outcome/events.ts';
import { DIRECTIONS, OUTCOME, outcomeOf } from '../../../domain/owner/outcome/model.ts';
import { Refusal, usageError } from '../../../kernel/refusal.ts';
import type { Context } from '../../../project/context.ts';
import { defineCommand } from '../../command.ts';
import { choice, described, optionalText, text } from '../../inputs.ts';
import { ifVersion, keepingText } from '../versions.ts';
import { outcomeView, showOutcome } from './view.ts';

/** The outcome is set whether or not it can be measured here and now. */
async function measureIfPossible(context: Context) {
  const [{ withSite }, { measure }] = await Promise.all([
    import('../../../site/site.ts'),
    import('../../../steering/measure.ts'),
  ]);
  await withSite(context, measure).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    context.session.say(`It was not measured. ${error.message}`);
  });
}

export default defineCommand({
  input: {
    statement: text('What should be true of the project.'),
    measure: optionalText('A command that exits 0 and prints a number as its last line. It runs on the base branch.'),
    target: v.optional(
      described('The number to reach.', v.pipe(v.number('must be a number'), v.finite('must be a finite number'))),
    ),
    direction: v.optional(choice('The way that the number should move.', DIRECTIONS)),
    ifVersion,
  },
  positionals: ['statement'],
  help: `It replaces the whole outcome, its measure included.

Example:
  muster outcome set "No TODO is left" --measure "git grep TODO | wc -l" --target 0 --direction down`,
  async run({ statement, measure: command, target, direction, ifVersion }, context) {
    const measure = command && target !== undefined && direction ? { command, target, direction } : undefined;
    if (!measure && (command ?? target ?? direction) !== undefined)
      throw usageError('--measure, --target and --direction go together.', ['muster outcome set --help']);
    const versionNow = async () => outcomeOf(await context.read()).version;
    const version = (ifVersion ?? (await versionNow())) + 1;
    await context
      .write([outcomeSet(OUTCOME.prefix, { version, statement, measure })])
      .catch(keepingText(async () => context.commandLine({ ifVersion: await versionNow() })));
    if (measure) await measureIfPossible(context);
    return outcomeView(await context.read());
  },
  show: showOutcome,
});
