import { digestOf } from '../../kernel/digest.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { shellWord } from '../../kernel/text.ts';
import { commandsOf } from './coverage.ts';
import { statusOf, type Unit } from './model.ts';

/** What a proof, and an owner's yes, are given for. */
export const termsOf = (unit: Unit) =>
  digestOf({
    outcome: unit.outcome,
    criteria: unit.criteria.map((criterion) => ({
      id: criterion.id,
      text: criterion.text,
      commands: commandsOf(criterion),
      owner: criterion.owner,
    })),
    mayChange: unit.mayChange,
  });

/** A unit whose terms have just changed: what was shown or refused under the old ones says nothing now. */
export const underNewTerms = (unit: Unit): Unit =>
  unit.done
    ? unit
    : {
        ...unit,
        proof: undefined,
        provenOrder: undefined,
        droppedLanding: undefined,
        request: undefined,
        work: unit.work && { ...unit.work, judged: false },
        ending: unit.ending?.terminal === 'FailedSafety' ? unit.ending : undefined,
      };

/** Throws unless the unit can still be changed. */
export function requireOpen(unit: Unit) {
  if (unit.done || unit.retired)
    throw new Refusal('closed', `${unit.id} is ${statusOf(unit)}.`, [
      `muster work show ${unit.id}`,
      'muster work list --ready',
    ]);
  if (unit.landing)
    throw new Refusal(
      'being-delivered',
      `${unit.id} is being delivered${unit.landing.pullRequest ? ` in ${unit.landing.pullRequest}` : ''}.`,
      [unit.landing.pullRequest ? `gh pr close ${shellWord(unit.landing.pullRequest)} && muster sync` : 'muster run'],
    );
}

/** Throws unless work on the unit may go forward. */
export function requireWorkable(unit: Unit) {
  requireOpen(unit);
  if (unit.proposal) throw new Refusal('proposed', `${unit.id} is only proposed.`, [`muster work accept ${unit.id}`]);
  if (unit.block)
    throw new Refusal(
      'blocked',
      `${unit.id} is blocked on ${unit.block.on}${unit.block.why ? `: ${unit.block.why}` : '.'}`,
      [`muster work unblock ${unit.id}`],
    );
  if (unit.needsFormat)
    throw new Refusal(
      'needs-newer-muster',
      `A newer Muster has tightened the gate of ${unit.id} (log format ${unit.needsFormat}), so this one cannot complete it. Upgrade Muster.`,
      ['muster --version'],
    );
}
