import * as v from 'valibot';
import { sha256 } from '../../kernel/digest.ts';
import { EXIT, Refusal } from '../../kernel/refusal.ts';
import { oneLine } from '../../kernel/text.ts';
import type { View } from '../../ledger/rules.ts';
import { defineChange } from '../define.ts';
import { branch, digest, line, objectId, prose } from '../fields.ts';
import { orderOf, stampOf } from '../kind.ts';
import { changedSinceShown } from '../owner/shown.ts';
import { receipts, sentBack } from '../proof/events.ts';
import type { Finding } from '../proof/finding.ts';
import { closed } from '../work/claim-events.ts';
import { uncovered, uncoveredRefusal } from '../work/coverage.ts';
import { isClosed, UNIT, type Unit } from '../work/model.ts';
import { requireOpen, requireWorkable, termsOf } from '../work/terms.ts';
import { mayDeliver } from './permission.ts';

const HAS_HAPPENED = 'It tells what happened in git; use "git revert" to take the code back.';

function requireProven(unit: Unit) {
  if (!unit.provenOrder) throw new Refusal('not-proven', `${unit.id} is not proven.`, [`muster run ${unit.id}`]);
}

export const deliveryApproved = defineChange({
  type: 'work.approved',
  on: UNIT,
  data: v.object({ terms: digest, base: branch, commit: v.optional(objectId), config: v.optional(digest) }),
  authority: 'owner',
  check(unit, { terms, commit }) {
    requireOpen(unit);
    if (commit) requireProven(unit);
    if (terms !== termsOf(unit) || (commit && commit !== unit.proof?.commit))
      throw changedSinceShown(unit.id, `muster proof ${unit.id}`);
  },
  evolve: (unit, { terms, base, commit, config }, event) => ({
    ...unit,
    approval: { ...stampOf(event), order: orderOf(event), terms, base, commit, config },
  }),
  says: ({ base, commit }) => `approved its delivery to ${base}${commit ? '' : ' ahead'}`,
});

const ownersNo = (why: string): Finding => ({
  step: 'review',
  code: 'owner-said-no',
  remedy: 'repair',
  message: `The owner said no: ${why}`,
  advice: 'Change the work to meet this.',
});

export const deliveryRejected = defineChange({
  type: 'work.rejected',
  on: UNIT,
  data: v.object({ commit: objectId, why: prose }),
  authority: 'owner',
  prevails: true,
  check(unit, { commit }) {
    requireOpen(unit);
    if (unit.work?.commit !== commit || !(unit.provenOrder ?? unit.request))
      throw new Refusal('nothing-asked', `Nothing of ${unit.id} waits for a yes or no.`, [
        `muster work show ${unit.id}`,
      ]);
  },
  evolve(unit, { commit, why }) {
    if (unit.done) return unit;
    const refused = { ...unit, approval: undefined, rejected: true };
    if (unit.landing || unit.work?.commit !== commit) return refused;
    // The owner asks for another try by saying why.
    return { ...sentBack(refused, [ownersNo(why)]), request: undefined, granted: unit.granted + 1 };
  },
  says: ({ why }) => `said no: ${oneLine(why)}`,
});

function requireComplete(unit: Unit) {
  requireWorkable(unit);
  requireProven(unit);
  if (uncovered(unit).length > 0) throw uncoveredRefusal(unit, uncovered(unit));
}

function requirePermission(unit: Unit, base: string, view: View) {
  if (base !== unit.base || !mayDeliver(unit, view))
    throw new Refusal(
      'needs-approval',
      `Delivering ${unit.id} to ${base} needs the owner's yes.`,
      [`muster approve ${unit.id}`],
      EXIT.owner,
    );
}

/** Written before the branch moves, so that a run killed in between can tell afterwards whether it did. */
export const landingBegan = defineChange({
  type: 'landing.began',
  on: UNIT,
  data: v.object({
    base: branch,
    parent: objectId,
    commit: objectId,
    tip: objectId,
    tree: objectId,
    branch: v.optional(branch),
    receipts,
  }),
  authority: 'machine',
  permanent: HAS_HAPPENED,
  check(unit, { base }, { view }) {
    requireComplete(unit);
    requirePermission(unit, base, view);
  },
  evolve: (unit, { base, parent, commit, tip, tree, branch }, { stream }) => ({
    ...unit,
    held: undefined,
    withdrawn: undefined,
    landing: { base, parent, commit, tip, tree, branch, stream },
  }),
  says: ({ base, branch }) => `began to deliver it to ${base}${branch ? ` through ${branch}` : ''}`,
});

function requireLanding(unit: Unit) {
  if (!unit.landing && !unit.droppedLanding)
    throw new Refusal('not-landing', `${unit.id} is not being delivered.`, [`muster work show ${unit.id}`]);
}

export const pullRequestOpened = defineChange({
  type: 'landing.requested',
  on: UNIT,
  data: v.object({ pullRequest: v.pipe(line, v.regex(/^https?:\/\/\S+$/)) }),
  authority: 'machine',
  permanent: 'It tells what happened on GitHub; close the pull request there.',
  check: requireLanding,
  evolve: (unit, { pullRequest }) => ({ ...unit, landing: unit.landing && { ...unit.landing, pullRequest } }),
  says: ({ pullRequest }) => `put it in ${pullRequest}`,
});

/** The delivery could not be made, and waits for the owner. */
export const deliveryHeld = defineChange({
  type: 'delivery.held',
  on: UNIT,
  data: v.object({
    why: prose,
    /** The yes no longer stands, as when a pull request was closed. */ withdrawn: v.optional(v.boolean()),
  }),
  authority: 'machine',
  permanent: HAS_HAPPENED,
  check(unit) {
    if (unit.done) requireOpen(unit);
    requireProven(unit);
  },
  evolve: (unit, { why, withdrawn }) => ({
    ...unit,
    held: why,
    withdrawn: withdrawn || unit.withdrawn,
    landing: undefined,
    droppedLanding: withdrawn ? undefined : (unit.landing ?? unit.droppedLanding),
    approval: withdrawn ? undefined : unit.approval,
  }),
  says: ({ why }) => `did not deliver it: ${oneLine(why)}`,
});

export const unitDelivered = defineChange({
  type: 'work.delivered',
  on: UNIT,
  data: v.object({
    base: branch,
    /** The unit's change lies between these two commits of the base branch. */
    parent: objectId,
    commit: objectId,
    /** The tree that the base moved to. */
    tree: objectId,
    /** The proof again, so that this event stands alone if a clash voids those before it. */
    proof: v.object({ criteria: v.array(line), reviewed: v.array(line), terms: digest, config: digest }),
    /** Its author had put it on the base themselves, so there was nothing to approve. */
    byHand: v.optional(v.boolean()),
    pullRequest: v.optional(line),
  }),
  authority: 'machine',
  permanent: HAS_HAPPENED,
  prevails: true,
  check(unit, { byHand, commit, proof }) {
    if (unit.done) requireOpen(unit);
    if (!byHand) requireLanding(unit);
    else requireComplete(unit);
    const same = (a: string[], b: string[] = []) => a.join() === b.join();
    const proved =
      proof.terms === unit.proof?.terms &&
      same(proof.criteria, unit.proof.criteria) &&
      same(proof.reviewed, unit.proof.reviewed);
    if (!proved || (byHand && commit !== unit.proof?.commit))
      throw new Refusal('not-passed', `That is not what was proved for ${unit.id}.`);
  },
  evolve: (unit, { base, parent, commit, tree, proof, byHand, pullRequest }, event) => ({
    ...closed(unit),
    base,
    proof: unit.proof ?? { ...proof, parent, commit, exemptions: [], sweeping: false, notes: [] },
    provenOrder: unit.provenOrder ?? orderOf(event),
    done: unit.done?.commit
      ? unit.done
      : {
          ...stampOf(event),
          base,
          parent,
          commit,
          tree,
          byHand,
          pullRequest,
          order: orderOf(event),
          machine: event.sig?.key,
        },
  }),
  says: ({ base, commit }) => `delivered it to ${base} as ${commit.slice(0, 7)}`,
});

/** Once a unit has closed its holdouts hide nothing, and others need them to check it again. */
export const holdoutsRevealed = defineChange({
  type: 'work.revealed',
  on: UNIT,
  data: v.object({ holdouts: v.array(prose) }),
  permanent: 'What has been shown cannot be hidden again.',
  check(unit) {
    if (!isClosed(unit)) throw new Refusal('still-open', `${unit.id} is still open, so its holdouts stay hidden.`);
  },
  evolve: (unit, { holdouts }) => ({
    ...unit,
    revealed: { ...unit.revealed, ...Object.fromEntries(holdouts.map((text) => [sha256(text), text])) },
  }),
  says: () => 'revealed its holdouts',
});
