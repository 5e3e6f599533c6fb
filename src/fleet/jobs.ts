import type { Activity, AgentTask } from '../agents/types.ts';
import type { Gate } from '../gate/types.ts';
import type { Config } from '../host/config/schema.ts';
import type { ProcessResult } from '../host/process/types.ts';
import type { Spend } from '../kernel/spend.ts';
import type { Assignment } from '../runner/attempt.ts';
import type { Call, Reading } from '../runner/crew.ts';

type Paid = { role: Call['role']; limits: AgentTask['limits'] };

/** A call of a `Crew`, as a plain value. */
export type Job =
  | ({ kind: 'attempt'; assignment: Assignment } & Paid)
  | ({ kind: 'review'; reading: Reading } & Paid)
  | { [Step in GateStep]: { kind: Step; args: Parameters<Gate[Step]> } }[GateStep];

type GateStep = 'baseline' | 'judge' | 'judgeMerged';

/** The config is the coordinator's, frozen for its run. */
export interface Order {
  job: Job;
  config: Config;
}

/** A command line of an agent's, on its way to the ledger. */
export interface Errand {
  argv: string[];
  actor: string;
}

export const queueOf = ({ kind }: Job) => (kind === 'attempt' || kind === 'review' ? 'agents' : 'checks');

/** The unit that a job is for, if it is for one, and the commits that it needs. */
export function needsOf(job: Job): { unit?: string; commits: string[] } {
  switch (job.kind) {
    case 'attempt': {
      const { unit, parent, earlier } = job.assignment;
      return { unit, commits: [parent, ...(earlier ? [earlier.parent, earlier.commit] : [])] };
    }
    case 'review':
      return { unit: job.reading.unit, commits: [job.reading.commit] };
    case 'baseline':
      return { commits: job.args };
    case 'judge':
      return { unit: job.args[0].unit.id, commits: [job.args[0].commit, job.args[0].base] };
    case 'judgeMerged':
      return { commits: [job.args[0].commit, job.args[0].base] };
  }
}

export type Doing = { kind: Activity['kind'] | 'step'; text: string };

/** Word from a job under way. */
export interface Beat {
  count: number;
  /** The last few of `done` things. */
  doing: Doing[];
  done: number;
  spend?: Spend;
  /** An agent there has a command for the coordinator. */
  hasErrands?: boolean;
}

export type Answer<Value = unknown> =
  | { value: Value }
  | { refusal: { code: string; message: string } }
  | { setupFailed: ProcessResult }
  /** The fault is that machine's, so another may do better. */
  | { declined: string };

export const identityOf = (key: string, slots: number) => `muster ${key} ${slots}`;

export function parseIdentity(identity: string) {
  const [, key, slots] = /^muster (\S+) (\d{1,3})$/.exec(identity) ?? [];
  return key ? { key, slots: Number(slots) } : undefined;
}
