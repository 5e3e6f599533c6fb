import type { AgentFailure } from './agent-failure.ts';

const FIRST_WAIT_MS = 15_000;
const LONGEST_WAIT_MS = 15 * 60_000;
// Nobody leaves a run waiting for days.
const WORTH_WAITING_MS = 12 * 3_600_000;
const MOST_IN_A_ROW = { limits: 50, outages: 4 };

/** When each agent profile may be called again. */
export function createPauses() {
  const until = new Map<string, number>();
  const inARow = new Map<string, number>();
  return {
    until: (agent: string) => until.get(agent) ?? 0,
    isAnyPaused: () => until.size > 0,
    worked: (agent: string) => void inARow.delete(agent),
    /**
     * Pauses the agent and says until when, if waiting can help. With no reset time each pause in a row is twice as
     * long. Calls that fail together count once.
     */
    after({ agent, ending, role, resumeAt = 0 }: AgentFailure, now = Date.now()) {
      const outage = ending === 'failed' && role === 'worker';
      if (ending !== 'rate-limited' && !outage) return undefined;
      const paused = until.get(agent) ?? 0;
      const earlier = inARow.get(agent) ?? 0;
      if (paused <= now && earlier >= MOST_IN_A_ROW[outage ? 'outages' : 'limits']) return undefined;
      const backOff = paused > now ? paused : now + Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** earlier);
      const time = Math.max(paused, resumeAt > now ? resumeAt : backOff);
      if (time - now > WORTH_WAITING_MS) return undefined;
      if (paused <= now) inARow.set(agent, earlier + 1);
      until.set(agent, time);
      return time;
    },
  };
}
