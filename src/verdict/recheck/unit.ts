import type { Finding } from '../../domain/proof/finding.ts';
import { gateCommandsOf } from '../../domain/proof/gate-commands.ts';
import type { Unit, Work } from '../../domain/work/model.ts';
import type { Gate, GateCommand } from '../../gate/types.ts';
import { resolveCommit } from '../../host/git/objects.ts';
import type { Context } from '../../project/context.ts';
import { holdoutText } from '../../project/holdouts.ts';
import type { History } from './history.ts';
import { badSignatures, disagrees, misplaced, type Problem, short, unavailable } from './problems.ts';
import { startBeforeSquash, widerSpans } from './spans.ts';

function commandsOf(unit: Unit, { ledger }: Context) {
  const commands: GateCommand[] = [];
  const missing: Problem[] = [];
  for (const entry of gateCommandsOf(unit)) {
    const { criterion, kind } = entry;
    const command = kind === 'holdout' ? holdoutText(ledger.dir, unit, entry.command) : entry.command;
    if (command !== undefined) commands.push({ ...entry, command });
    else
      missing.push(
        unavailable('holdout-missing', `The text of the holdout of ${criterion} is not in this clone.`, criterion),
      );
  }
  if (commands.length + missing.length === 0) missing.push(unavailable('no-commands', 'It has no command to run.'));
  return { commands, missing };
}

const problemOf = ({ code, message, criterion, output }: Finding): Problem => ({
  ...(code === 'setup-failed' ? unavailable : disagrees)(code, message, criterion),
  output,
});

/** What stands against one delivered unit. It reads no result from the ledger or from an earlier run. */
export async function recheckUnit(context: Context, gate: Gate, history: History, unit: Unit) {
  const { repository } = context;
  const state = await context.read();
  const own = { parent: unit.done?.parent ?? '', commit: unit.done?.commit ?? '' };
  const { commands, missing } = commandsOf(unit, context);
  const problems = [...badSignatures(unit, state), ...missing];
  const notes: string[] = [];
  const astray = await misplaced(repository, history, unit, own);
  if (astray) return { problems: [...problems, astray], notes };

  const run = async ({ parent, commit }: Work, some: GateCommand[]) =>
    (await gate.recheck({ unit: { id: unit.id, commands: some, mayChange: [] }, base: parent, commit })).findings;
  let findings = await run(own, commands);
  const namesCriterion = (finding: Finding) => finding.criterion && finding.code !== 'setup-failed';
  // A check that is flaky is never tried into a pass.
  const mayDifferElsewhere = () => findings.some((finding) => finding.code !== 'flaky-check');
  for (const span of mayDifferElsewhere() ? await widerSpans(repository, state, history, unit, own) : []) {
    const inDoubt = (criterion: string) =>
      findings.some((one) => !namesCriterion(one) || (one.criterion === criterion && one.code !== 'flaky-check'));
    const again = commands.filter(({ criterion }) => inDoubt(criterion));
    if (again.length === 0) break;
    const there = await run(span, again);
    if (!there.every(namesCriterion)) continue;
    const shown = new Set(
      again.map(({ criterion }) => criterion).filter((id) => !there.some((one) => one.criterion === id)),
    );
    findings = findings.every(namesCriterion) ? findings.filter(({ criterion = '' }) => !shown.has(criterion)) : there;
    if (shown.size > 0)
      notes.push(
        `${[...shown].join(', ')} shows between ${short(span.parent)} and ${short(span.commit)}, not on its own commit alone.`,
      );
  }

  const squashed = startBeforeSquash(unit, state);
  const lost = squashed && !(await resolveCommit(repository, squashed));
  const fetch = `git fetch origin refs/pull/${/\d+$/.exec(unit.done?.pullRequest ?? '')?.[0]}/head`;
  const found = findings.map((finding) =>
    lost && finding.code === 'passes-before'
      ? unavailable(
          'commit-missing',
          `It began at ${short(squashed)}, which a squash left out of this clone: ${fetch}`,
          finding.criterion,
        )
      : problemOf(finding),
  );
  return { problems: [...problems, ...found], notes };
}
