import { find } from '../domain/kind.ts';
import { lessonsFor } from '../domain/owner/prompting.ts';
import { attemptStarted, runEnded } from '../domain/running/events.ts';
import { UNIT, type Unit, type Work } from '../domain/work/model.ts';
import { applyChange } from '../host/git/trees.ts';
import { oneLine } from '../kernel/text.ts';
import { saveWork } from '../site/saved-work.ts';
import { AgentFailure } from './agent-failure.ts';
import { assess, claimsOf, endOfAttempt } from './attempt-end.ts';
import { briefingOf } from './briefing.ts';
import { attemptsLeft } from './budget.ts';
import { actorOf } from './crew.ts';
import { endingAfterGate, outOfAttempts, type Stop } from './endings.ts';
import { gateUnitOf } from './gate-terms.ts';
import { judge, recordOf } from './judgement.ts';
import { footingFor } from './merging/footing.ts';
import { forfeitFor, identityOf } from './trust.ts';
import type { Works } from './works.ts';

/** A claimed unit's next step, from its lane's tip to a verdict. */
export interface Turn {
  works: Works;
  id: string;
  claim: string;
  base: string;
  signal: AbortSignal;
  /** The agent has finished, so its place is free. */
  onJudging(): void;
}

const current = async ({ works, id }: Turn) => find(await works.context.read(), UNIT, id);

export const roleFor = (unit: Unit, { config }: Pick<Works, 'config'>) =>
  unit.attempts > 0 && attemptsLeft(unit, config) === 1 ? 'last_attempt' : 'worker';

/** Work saved on another machine is not here to build on. */
const savedWork = async ({ work }: Unit, { isHere }: Works) => (work && (await isHere(work.commit)) ? work : undefined);

async function judgeAndRecord(turn: Turn, work: Work, plea?: string) {
  const { works, id, claim, signal } = turn;
  turn.onJudging();
  const unit = await current(turn);
  const judgement = await judge(works, unit, work, unit.blockedCommands ?? [], signal);
  const stop = endingAfterGate(judgement.findings, plea);
  await works.context.record((state) => [
    recordOf(works, unit, work, judgement, state),
    ...(stop ? [runEnded(id, { claim, ...stop })] : []),
    ...forfeitFor(unit, stop),
  ]);
  const [first] = judgement.findings;
  works.progress.tell(unit, first ? `refused. ${oneLine(first.message, 200)}` : 'passed the gate');
}

async function work(turn: Turn, unit: Unit, parent: string) {
  const { works, id, claim, signal } = turn;
  const { context, config, progress } = works;
  const role = roleFor(unit, works);
  const agent = await works.agentFor(role);
  const { name } = agent.profile;
  const lessons = lessonsFor(await context.read(), 'worker', unit.outcome);
  const assignment = {
    unit: id,
    parent,
    briefing: briefingOf(unit, await context.read(), lessons),
    earlier: await savedWork(unit, works),
  };
  const result = await works.purse.pay({ unit: id, role: 'worker', agent: name }, async (funds) => {
    signal.throwIfAborted();
    const given = { definition: identityOf(agent.profile).definition, lessons: lessons.map((lesson) => lesson.id) };
    await context.record([attemptStarted(id, { claim, agent: name, parent, ...given })]);
    progress.tell(unit, `attempt ${unit.attempts + 1} of ${config.attempts + unit.granted}, with ${name}`);
    return works.crew.attempt(assignment, {
      ...{ ...funds, role, signal },
      onActivity: ({ kind, text }) => progress.doing(id, text, kind),
    });
  });

  const scripted = typeof agent.profile.agent === 'object' && 'command' in agent.profile.agent;
  const assessment = await assess(works, unit, result, scripted);
  const { summary, setback, stop, hook } = assessment;
  if (!setback) works.pauses.worked(name);
  await context.record((state) => endOfAttempt(works, turn, result, assessment, state));
  await result.discard();

  if (setback) throw new AgentFailure('worker', name, result);
  if (result.ending !== 'finished')
    progress.tell(
      unit,
      `the agent ended as ${result.ending}${result.ending === 'failed' ? ` (${oneLine(summary, 200)})` : ''}; what it left is judged`,
    );
  if (hook) progress.tell(unit, `refused. ${hook.message}`);
  if (stop || hook) return;
  if (result.changed && result.answer?.covered)
    await context.record((state) => claimsOf(result, find(state, UNIT, id)), actorOf(agent.profile, id));
  await judgeAndRecord(turn, result.work, result.answer?.status === 'needs-exemption' ? summary : undefined);
}

/** Saved work, moved onto `parent`. Undefined when it no longer applies there, and so needs a worker. */
async function rebased(works: Works, unit: Unit, parent: string) {
  const saved = await savedWork(unit, works);
  if (!saved || saved.parent === parent) return saved;
  const { tree, conflicts } = await applyChange(works.repository, {
    onto: parent,
    base: saved.parent,
    commit: saved.commit,
  });
  return conflicts.length === 0 || unit.blockedCommands?.length
    ? saveWork(works.repository, unit.id, parent, tree)
    : undefined;
}

/** Returns why the unit's run is over, if it is and that is not yet recorded. */
export async function takeTurn(turn: Turn): Promise<Stop | undefined> {
  const { works } = turn;
  const unit = await current(turn);
  // Refuses before any spend if a holdout is missing.
  gateUnitOf(unit, works.context);
  const parent = await footingFor(works, unit, { brief: unit.brief, base: turn.base });
  const unjudged = unit.work && (!unit.work.judged || unit.proof) ? await rebased(works, unit, parent) : undefined;
  if (unjudged) {
    works.progress.tell(unit, 'judging its saved work');
    await judgeAndRecord(turn, unjudged);
  } else if (attemptsLeft(unit, works.config) > 0) await work(turn, unit, parent);
  else return outOfAttempts(unit);
  return undefined;
}
