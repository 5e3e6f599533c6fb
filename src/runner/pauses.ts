const FIRST_WAIT_MS = 15_000;
const LONGEST_WAIT_MS = 15 * 60_000;
/** A limit that lifts later than this ends the run instead: nobody leaves one waiting for days. */
export const WORTH_WAITING_MS = 12 * 3_600_000;

/** When each agent profile may be called again. */
export function createPauses() {
  const until = new Map<string, number>();
  const setbacks = new Map<string, number>();
  return {
    until: (agent: string) => until.get(agent) ?? 0,
    /** How many pauses the agent has had since it last worked. */
    inARow: (agent: string) => setbacks.get(agent) ?? 0,
    /** With no reset time, each pause in a row is twice as long. Calls that fail together count once. */
    pause(agent: string, resumeAt?: number) {
      const now = Date.now();
      const paused = until.get(agent) ?? 0;
      const earlier = setbacks.get(agent) ?? 0;
      const backOff = paused > now ? paused : now + Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** earlier);
      if (paused <= now) setbacks.set(agent, earlier + 1);
      until.set(agent, Math.ceil(Math.max(paused, resumeAt && resumeAt > now ? resumeAt : backOff)));
      return until.get(agent) ?? now;
    },
    worked: (agent: string) => void setbacks.delete(agent),
  };
}
