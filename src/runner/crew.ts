import { type Asked, askAgent } from '../agents/ask.ts';
import type { AgentTask, Profile } from '../agents/types.ts';
import { createGate } from '../gate/gate.ts';
import { problemsWith, type Review, reviewSchema } from '../gate/review/review.ts';
import type { Gate, GateOptions } from '../gate/types.ts';
import { openBridge } from '../site/bridge.ts';
import type { Site } from '../site/site.ts';
import { type Assignment, type Attempted, attempt } from './attempt.ts';

/** The code of the refusal with which a crew says that a call was cut short through no fault of its agent's. */
export const MACHINE_LOST = 'machine-lost';

export interface Call extends Pick<AgentTask, 'limits' | 'onActivity' | 'onSpend'> {
  role: 'worker' | 'last_attempt' | 'reviewer';
  signal: AbortSignal;
  /** It has waited this much longer for a machine, which is no agent's time. */
  onWait?(ms: number): void;
}

export interface Reading {
  unit: string;
  commit: string;
  prompt: string;
  toRule: string[];
}

/** Whoever runs a run's agents and checks: this machine, or a fleet. It deals in plain values and judges nothing. */
export interface Crew {
  gate: Gate;
  /** Call `discard` once the result is recorded, so that a kill loses nothing. */
  attempt(assignment: Assignment, call: Call): Promise<Attempted & { discard(): Promise<void> }>;
  review(reading: Reading, call: Call): Promise<Asked<Review>>;
  /** How many agents may run at once just now, given what the caller asked for. */
  parallel(asked: number | undefined): number;
}

/** What a unit's worker is called in the ledger. */
export const actorOf = ({ name }: Profile, unit: string) => `${name}:${unit}`;

export function localCrew(site: Site, onStep: GateOptions['onStep']): Crew {
  const { context, workshop, config } = site;
  return {
    gate: createGate(workshop, { signal: site.signal, onStep }),
    parallel: (asked) => asked ?? config.parallel,

    async attempt(assignment, { role, ...task }) {
      const agent = await site.agentFor(role);
      const actor = actorOf(agent.profile, assignment.unit);
      return attempt(assignment, {
        ...{ agent, workshop, task },
        connect: (workspace) => openBridge(context, workspace, actor, 'worker'),
      });
    },

    async review({ unit, commit, prompt, toRule }, { role, ...call }) {
      const agent = await site.agentFor(role);
      const workspace = await workshop.open({ content: commit, head: commit, setup: false });
      const task = { ...call, role: 'reviewer', unit, prompt, readOnly: true };
      const question = { agent, workspace, task, schema: reviewSchema, problems: problemsWith(toRule) };
      return askAgent(question).finally(workspace.close);
    },
  };
}
