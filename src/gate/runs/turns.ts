interface Turn {
  alone: boolean;
  /** Another turn overlapped this one. */
  crowded: boolean;
}

export type Turns = ReturnType<typeof createTurns>;

/** First come, first served: at most `most` turns at once, and none beside one that asked to be alone. */
export function createTurns(most: number) {
  const running = new Set<Turn>();
  const waiting: { turn: Turn; begin(): void }[] = [];
  let limit = most;

  function admit() {
    for (let next = waiting[0]; next; next = waiting[0]) {
      const all = [...running, next.turn];
      if (running.size > 0 && (running.size >= limit || all.some((turn) => turn.alone))) return;
      if (running.size > 0) for (const turn of all) turn.crowded = true;
      running.add(next.turn);
      waiting.shift();
      next.begin();
    }
  }

  return {
    async take<Result>(alone: boolean, work: () => Promise<Result>) {
      const turn = { alone, crowded: false };
      await new Promise<void>((begin) => {
        waiting.push({ turn, begin });
        admit();
      });
      try {
        return { result: await work(), crowded: turn.crowded };
      } finally {
        running.delete(turn);
        admit();
      }
    },
    /** For a project whose tests cannot run beside a copy of themselves. */
    oneAtATime() {
      limit = 1;
    },
    /** For a machine on which tests time out when many run together. */
    fewerAtATime() {
      limit = Math.ceil(limit / 2);
    },
  };
}
