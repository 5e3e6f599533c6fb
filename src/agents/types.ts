import type { AgentSpec, Config } from '../host/config/schema.ts';
import type { Workspace } from '../host/workspace/types.ts';
import type { Spend } from '../kernel/spend.ts';

export interface Profile {
  /** Its name under `profiles`, else the name of its program: claude, codex, gemini, opencode, acp or command. */
  name: string;
  agent: AgentSpec;
  model?: string;
}

/** One line of what an agent is doing, for live progress. */
export interface Activity {
  kind: 'message' | 'command' | 'edit' | 'tool';
  text: string;
}

export interface AgentTask {
  /** Given to the agent as MUSTER_ROLE: worker, planner, reviewer, … */
  role: string;
  /** Given to the agent as MUSTER_UNIT. */
  unit?: string;
  prompt: string;
  readOnly: boolean;
  /** The shell word that calls Muster. It is the one command that a read-only agent is then allowed. */
  muster?: string;
  /** JSON Schema of the answer that is wanted. The adapter tells the agent how to hand it over. */
  answerSchema?: object;
  limits: { totalMs: number; idleMs: number; usd?: number; tokens?: number };
  /** Further variables for the agent and the commands it runs. */
  env?: Record<string, string>;
  signal?: AbortSignal;
  onActivity?(activity: Activity): void;
  /** What it says, in pieces as small as its program gives them. Credentials are not masked. */
  onText?(piece: string): void;
  /** The running total of this call, whenever the program reports one. */
  onSpend?(spend: Spend): void;
}

export type AgentEnding =
  'finished' | 'failed' | 'timeout' | 'idle' | 'aborted' | 'over-budget' | 'rate-limited' | 'auth-failed';

export interface AgentOutcome {
  ending: AgentEnding;
  /** The agent's last message, or why it failed. */
  text: string;
  /** Parsed JSON, not yet validated. Absent when it gave none. */
  answer?: unknown;
  /** Why an answer that it did give could not be parsed. */
  answerError?: string;
  /** What to say if an answer was needed and it gave none. */
  answerMissing?: string;
  /** Shell commands that it ran, as far as its program reports them. */
  commands: string[];
  spend: Spend;
  /** With `rate-limited`: when the limit resets, in epoch milliseconds, if the program says. */
  resumeAt?: number;
}

export interface Agent {
  profile: Profile;
  /** Costs nothing. Throws a Refusal (`agent-missing`, `agent-logged-out`) with the command that fixes it. */
  probe(): Promise<{ billing: string }>;
  /** Never rejects for anything the program does. */
  run(task: AgentTask, workspace: Workspace): Promise<AgentOutcome>;
}

/** What an adapter takes from the owner. Of their environment, each passes on only what its program needs. */
export interface Owner {
  config: Config;
  env: NodeJS.ProcessEnv;
}
