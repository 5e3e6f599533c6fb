import { setTimeout as sleep } from 'node:timers/promises';
import type * as v from 'valibot';
import { type Asked, askAgent } from '../agents/ask.ts';
import { briefSpent } from '../domain/briefs/plan-events.ts';
import { requireWanted } from '../domain/briefs/text-events.ts';
import { UNITS, type Unit } from '../domain/work/model.ts';
import { credentialIn, maskCredentials } from '../kernel/credentials.ts';
import { Refusal } from '../kernel/refusal.ts';
import { describeDuration, describeSpend } from '../kernel/spend.ts';
import { clip, oneLine } from '../kernel/text.ts';
import { leftOf, usedUp } from '../runner/budget.ts';
import { clearToPlan } from '../runner/go-ahead.ts';
import { layOutAssets } from './assets.ts';
import type { Desk } from './desk.ts';

/** Each role is what its agent gets as MUSTER_ROLE. Those that judge the planner's work use another profile. */
const ROLES = {
  ideator: { profile: 'planner', doing: 'Looking for what the brief leaves open' },
  planner: { profile: 'planner', doing: 'Planning' },
  scorer: { profile: 'reviewer', doing: 'Scoring the plan' },
  auditor: { profile: 'reviewer', doing: 'Auditing the criteria' },
  closer: { profile: 'reviewer', doing: 'Walking the brief against the result' },
  poster: { profile: 'planner', doing: 'Drafting posts' },
} as const;

const MOST_WAITS = 3;
const LONGEST_WAIT_MS = 15 * 60_000;
const WAIT_WITH_NO_RESET_MS = 15_000;

interface Consultation<Answer> {
  role: keyof typeof ROLES;
  commit: string;
  prompt: string;
  schema: v.GenericSchema<unknown, Answer>;
  problems?(answer: Answer): string[] | Promise<string[]>;
  /** The command that tries again, if not the desk's. */
  again?: string;
}

export function credentialInAnswer(answer: unknown) {
  // The letter of an escaped line break would run into what follows it.
  const credential = credentialIn(JSON.stringify(answer).replace(/\\[nrt]/g, ' '));
  return credential ? [`The answer holds what looks like ${credential}, which cannot be stored. Leave it out.`] : [];
}

async function allowance({ site, id, read }: Desk, again: string) {
  const { brief, state } = await read();
  requireWanted(brief);
  const left = leftOf(site.config.budget, state.list<Unit>(UNITS.ofBrief(id)), [], brief.spend);
  const why = usedUp(left, site.config.budget, 'budget');
  if (why) throw new Refusal('budget-exhausted', `${id} has no budget left. ${why}`, [again]);
  return {
    ...site.timeLimits,
    usd: left.usd,
    tokens: left.tokens,
    totalMs: Math.min(left.ms, site.timeLimits.totalMs),
  };
}

async function call<Answer>(desk: Desk, consultation: Consultation<Answer>, again: string): Promise<Asked<Answer>> {
  const { site, id } = desk;
  const { session } = site.context;
  const { role, commit, prompt, schema } = consultation;
  const { profile, doing } = ROLES[role];
  const limits = await allowance(desk, again);
  const agent = await site.agentFor(profile);
  async function problems(answer: Answer) {
    const credential = credentialInAnswer(answer);
    if (credential.length > 0) return credential;
    const found = (await consultation.problems?.(answer)) ?? [];
    if (found[0]) session.say(`The ${role}'s answer will not do. ${oneLine(found[0], 200)}`);
    return found;
  }

  session.say(`${id}: ${doing}`);
  const workspace = await site.workshop.open({ content: commit, head: commit, setup: false });
  const who = { role, agent: agent.profile.name };
  const meter = desk.meter(who);
  let asked: Asked<Answer> | undefined;
  try {
    const task = {
      ...{ role, limits, readOnly: true, signal: site.signal, onSpend: meter.update },
      prompt: prompt + layOutAssets((await desk.read()).brief, site.context, workspace.dir),
      onActivity: ({ text }: { text: string }) =>
        session.showLive?.([`${doing} (${describeSpend(meter.read().spend)}): ${oneLine(maskCredentials(text))}`]),
    };
    asked = await askAgent({ agent, workspace, task, schema, problems });
    return asked;
  } finally {
    session.showLive?.([]);
    await site.context.record([briefSpent(id, { ...who, spend: asked?.spend ?? meter.read().spend })]);
    meter.remove();
    await workspace.close();
  }
}

/** A valid answer from a fresh read-only agent, within the brief's budget. What it costs is recorded even if it fails. */
export async function consult<Answer>(desk: Desk, consultation: Consultation<Answer>) {
  const { role, again = desk.again } = consultation;
  const { signal, context } = desk.site;
  if (role === 'ideator' || role === 'planner') await clearToPlan(context, desk.id);
  for (let waits = 0; ; waits++) {
    const asked = await call(desk, consultation, again);
    if ('answer' in asked) return asked.answer;
    signal.throwIfAborted();
    const { ending, resumeAt = Date.now() + WAIT_WITH_NO_RESET_MS * 2 ** waits } = asked.failure;
    const text = clip(maskCredentials(asked.failure.text), 4000);
    if (ending === 'invalid-answer') throw new Refusal(ending, `${text}\nNone of it was recorded.`, [again]);
    if (ending === 'over-budget' || ending === 'timeout') await allowance(desk, again);
    if (ending !== 'rate-limited')
      throw new Refusal(`${role}-failed`, `The ${role} ended as ${ending}: ${text}`, [again]);

    const wait = Math.max(1000, resumeAt - Date.now());
    if (waits >= MOST_WAITS || wait > LONGEST_WAIT_MS) {
      const until = asked.failure.resumeAt ? ` until ${new Date(resumeAt).toISOString()}` : '';
      throw new Refusal(ending, `The ${role}'s agent is at its usage limit${until}. Finished steps are kept.`, [again]);
    }
    context.session.say(`The ${role}'s agent is at its usage limit. Waiting ${describeDuration(wait)}.`);
    await sleep(wait, undefined, { signal });
  }
}
