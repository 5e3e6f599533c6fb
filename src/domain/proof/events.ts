import * as v from 'valibot';
import { Refusal } from '../../kernel/refusal.ts';
import { oneLine } from '../../kernel/text.ts';
import { defineChange } from '../define.ts';
import { amount, digest, line, listOf, name, objectId, prose, whole } from '../fields.ts';
import { orderOf } from '../kind.ts';
import { KEPT_FOR_GOOD, unplaced } from '../running/events.ts';
import { requireClaim } from '../work/claim-events.ts';
import { UNIT, type Unit } from '../work/model.ts';
import { requireOpen, requireWorkable, termsOf } from '../work/terms.ts';
import { type Finding, GATE_STEPS, REMEDIES } from './finding.ts';
import { gateCommandsOf } from './gate-commands.ts';
import { RECEIPT_STEPS, type SignedReceipt } from './receipt.ts';

export const receipts = v.array(
  v.object({
    unit: v.optional(name),
    criterion: v.optional(name),
    step: v.picklist(RECEIPT_STEPS),
    commit: objectId,
    tree: objectId,
    command: prose,
    configDigest: digest,
    exitCode: v.nullable(v.number()),
    passed: v.boolean(),
    readAs: line,
    tests: v.optional(v.object({ passed: whole, failed: whole, skipped: whole })),
    durationMs: amount,
    outputDigest: digest,
    reused: v.optional(v.literal(true)),
    machine: v.string(),
    signature: v.string(),
  }) satisfies v.GenericSchema<SignedReceipt>,
);

const findings = listOf(
  v.object({
    step: v.picklist(GATE_STEPS),
    code: name,
    remedy: v.picklist(REMEDIES),
    criterion: v.optional(name),
    message: prose,
    advice: prose,
    output: v.optional(v.string()),
    paths: v.optional(v.array(v.string())),
  }) satisfies v.GenericSchema<Finding>,
);

const describeFindings = (found: Finding[]) => oneLine(found.map(({ message }) => message).join(' '));

function requireReceipts(unit: Unit, given: SignedReceipt[], commit: string) {
  for (const { criterion, kind, shownAs } of gateCommandsOf(unit)) {
    const own = given.filter((receipt) => receipt.criterion === criterion && receipt.command === shownAs);
    const passedAfter = own.some((receipt) => receipt.step === 'after' && receipt.passed && receipt.commit === commit);
    const failedBefore = own.some((receipt) => receipt.step === 'before' && !receipt.passed);
    if (!passedAfter || (kind === 'check' && !failedBefore))
      throw new Refusal('no-receipt', `No receipt shows the ${kind} of ${criterion} on ${unit.id}.`, [
        `muster proof ${unit.id}`,
      ]);
  }
}

/** The gate's verdict on one commit; it passed if there are no findings. */
export const gateRan = defineChange({
  type: 'gate.ran',
  on: UNIT,
  data: v.object({
    claim: name,
    parent: objectId,
    commit: objectId,
    terms: digest,
    config: digest,
    findings,
    receipts,
    reviewed: listOf(name),
    exemptions: v.array(v.object({ path: v.string(), step: v.picklist(['old-tests', 'inventory', 'harness']) })),
    sweeping: v.boolean(),
    /** What others need to run its commands again. `given` names the files and variables that were handed in. */
    ranWith: v.optional(
      v.object({ setup: v.optional(v.string()), tests: v.optional(v.array(v.string())), given: v.array(v.string()) }),
    ),
    notes: v.array(v.string()),
  }),
  authority: 'machine',
  permanent: KEPT_FOR_GOOD,
  check(unit, data) {
    requireWorkable(unit);
    requireClaim(unit, data.claim);
    if (data.terms !== termsOf(unit))
      throw new Refusal('terms-changed', `The terms of ${unit.id} changed while it was being judged.`, [
        `muster work show ${unit.id}`,
      ]);
    if (data.findings.length === 0) requireReceipts(unit, data.receipts, data.commit);
  },
  evolve(unit, { parent, commit, findings, terms, config, reviewed, exemptions, sweeping, notes, receipts }, { sig }) {
    const criteria = unit.criteria.map(({ id }) => id);
    const proof = { parent, commit, terms, config, criteria, reviewed, exemptions, sweeping, notes, machine: sig?.key };
    const others = [...new Set(receipts.map(({ machine }) => machine))].filter((machine) => machine !== sig?.key);
    const passed = findings.length === 0;
    return {
      ...unit,
      work: { parent, commit, judged: true },
      blockedCommands: undefined,
      claim: unplaced(unit),
      proof: passed ? { ...proof, ...(others.length > 0 && { ranOn: others }) } : undefined,
      findings: passed ? undefined : findings,
    };
  },
  says: ({ findings }) =>
    findings.length === 0 ? 'passed it at the gate' : `refused it at the gate: ${describeFindings(findings)}`,
});

/** It passed on the merged tree of its lane too. */
export const unitProven = defineChange({
  type: 'work.proven',
  on: UNIT,
  data: v.object({ claim: name, commit: objectId, receipts }),
  authority: 'machine',
  permanent: 'To send it back, use "muster reject".',
  check(unit, { claim, commit }) {
    requireWorkable(unit);
    requireClaim(unit, claim);
    if (unit.proof?.commit !== commit)
      throw new Refusal('not-passed', `${commit} has not passed the gate of ${unit.id}.`, [`muster proof ${unit.id}`]);
  },
  evolve: (unit, _, event) => ({
    ...unit,
    provenOrder: unit.proof && orderOf(event),
    held: undefined,
    claim: undefined,
    ending: undefined,
  }),
  says: () => 'proved it on the merged tree',
});

export const sentBack = (unit: Unit, findings: Finding[]): Unit =>
  unit.done
    ? unit
    : { ...unit, proof: undefined, provenOrder: undefined, droppedLanding: undefined, ending: undefined, findings };

/** It passed alone, but conflicts with what it must be merged with, or breaks there. */
export const mergeFailed = defineChange({
  type: 'merge.failed',
  on: UNIT,
  data: v.object({ commit: objectId, findings, receipts }),
  authority: 'machine',
  permanent: KEPT_FOR_GOOD,
  check(unit, { commit }) {
    requireOpen(unit);
    if (unit.proof?.commit !== commit) throw new Refusal('not-passed', `${unit.id} has moved on from ${commit}.`);
  },
  evolve: (unit, { findings }) => sentBack(unit, findings),
  says: ({ findings }) => `sent it back from the merge queue: ${describeFindings(findings)}`,
});

/** It stands on work that was sent back, so it leaves the lane and is judged again once that work has returned. */
export const proofSuspended = defineChange({
  type: 'proof.suspended',
  on: UNIT,
  data: v.object({ because: name }),
  authority: 'machine',
  permanent: KEPT_FOR_GOOD,
  check: requireOpen,
  evolve: (unit) => ({ ...sentBack(unit, []), claim: undefined, work: unit.work && { ...unit.work, judged: false } }),
  says: ({ because }) => `took it out of the merge queue until ${because} is proven`,
});
