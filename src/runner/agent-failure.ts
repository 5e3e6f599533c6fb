import { describeFailure } from '../agents/ask.ts';
import type { AgentEnding } from '../agents/types.ts';
import { maskCredentials } from '../kernel/credentials.ts';
import { Refusal } from '../kernel/refusal.ts';
import { oneLine } from '../kernel/text.ts';

/** An agent gave no answer to go on. Whether to wait or to stop is for the caller to say. */
export class AgentFailure extends Refusal {
  readonly role: string;
  readonly agent: string;
  readonly ending: AgentEnding | 'invalid-answer';
  readonly resumeAt: number | undefined;

  constructor(
    role: string,
    agent: string,
    { ending, text, resumeAt }: { ending: AgentFailure['ending']; text: string; resumeAt?: number },
  ) {
    super(`${role}-failed`, describeFailure(`${role} (${agent})`, ending, oneLine(maskCredentials(text), 600)));
    this.role = role;
    this.agent = agent;
    this.ending = ending;
    this.resumeAt = resumeAt;
  }
}
