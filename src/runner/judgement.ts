import { lessonsFor } from '../domain/owner/prompting.ts';
import { gateRan } from '../domain/proof/events.ts';
import { labelOf } from '../domain/work/coverage.ts';
import type { Unit, Work } from '../domain/work/model.ts';
import { termsOf } from '../domain/work/terms.ts';
import { type AskReviewer, review } from '../gate/review/review.ts';
import type { UnitVerdict } from '../gate/types.ts';
import type { Config } from '../host/config/schema.ts';
import { maskCredentials } from '../kernel/credentials.ts';
import type { View } from '../ledger/rules.ts';
import { AgentFailure } from './agent-failure.ts';
import { briefingOf } from './briefing.ts';
import { candidateOf, signReceipts } from './gate-terms.ts';
import type { Works } from './works.ts';

export type Judgement = UnitVerdict & { reviewed: string[] };

export const hasReviewer = ({ review, agent, roles }: Config) => review && !!(agent ?? roles.reviewer ?? roles.worker);

/** With only a worker's profile set, a fresh call of that one reviews. */
export const reviewerRole = ({ agent, roles }: Config) => (agent || roles.reviewer ? 'reviewer' : 'worker');

/** The criteria that a reviewer can cover. */
export const forReviewer = (unit: Unit) =>
  unit.criteria.filter((criterion) => criterion.commands.length === 0 && !criterion.owner && !criterion.block);

async function reviewOf(works: Works, unit: Unit, work: Work, signal: AbortSignal) {
  const { config, purse, progress, crew } = works;
  const role = reviewerRole(config);
  const { name } = (await works.agentFor(role)).profile;
  progress.doing(unit.id, `in review with ${name}`);
  // The reviewer hears neither reports, which anyone can write, nor earlier verdicts.
  const briefing = briefingOf(
    {
      ...unit,
      report: undefined,
      findings: unit.findings?.filter(({ code }) => code === 'owner-said-no'),
    },
    await works.context.read(),
    lessonsFor(await works.context.read(), 'reviewer', unit.outcome),
  );
  const ask: AskReviewer = async (prompt, toRule) => {
    const asked = await purse.pay({ unit: unit.id, role: 'reviewer', agent: name }, (funds) =>
      crew.review({ unit: unit.id, commit: work.commit, prompt, toRule }, { ...funds, role, signal }),
    );
    if ('failure' in asked) throw new AgentFailure('reviewer', name, asked.failure);
    works.pauses.worked(name);
    return asked.answer;
  };
  const toRule = forReviewer(unit).map((criterion) => labelOf(unit, criterion));
  return review(works.repository, { briefing, ...work, toRule }, ask);
}

/** The whole gate for one commit. A review comes last, so it can never outweigh a failed check. */
export async function judge(
  works: Works,
  unit: Unit,
  work: Work,
  agentCommands: string[],
  signal: AbortSignal,
): Promise<Judgement> {
  const verdict = await works.gate.judge(candidateOf(unit, work, works.context), agentCommands);
  if (verdict.findings.length > 0 || !works.config.review) return { ...verdict, reviewed: [] };
  if (!hasReviewer(works.config))
    return { ...verdict, reviewed: [], notes: [...verdict.notes, 'It was not reviewed: muster.yaml names no agent.'] };
  const { findings, notes } = await reviewOf(works, unit, work, signal);
  return { ...verdict, findings, notes: [...verdict.notes, ...notes], reviewed: forReviewer(unit).map(({ id }) => id) };
}

/** Test names and paths come from the worker's code, and could hold anything. */
export const masked = <Value>(value: Value): Value =>
  JSON.parse(JSON.stringify(value, (_, member) => (typeof member === 'string' ? maskCredentials(member) : member)));

/** `unit` is as it was when the judgement began, so a verdict on terms that have since changed is refused. */
export const recordOf = (
  { context, standards, config }: Works,
  unit: Unit,
  { parent, commit }: Work,
  { receipts, ...judgement }: Judgement,
  view: View,
) =>
  gateRan(unit.id, {
    ...masked(judgement),
    claim: unit.claim?.id ?? '',
    parent,
    commit,
    terms: termsOf(unit),
    config: standards,
    ranWith: masked({ setup: config.setup, tests: config.tests, given: [...config.copy, ...config.env] }),
    receipts: signReceipts(receipts, context, view),
  });
