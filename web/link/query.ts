import { useLayoutEffect, useState } from 'preact/hooks';
import { call, type Refused } from './call.ts';
import type { DataOf, InputOf, Name } from './commands.ts';
import { pulse } from './pulse.ts';

interface Options {
  /** Also ask this often, for what changes without an event. */
  everyMs?: number | undefined;
  /** Rest this long between answers, for what is costly. */
  restMs?: number;
  /** Do not ask for now. */
  off?: boolean;
}

/** A read command's data, asked for again whenever the ledger changes. Until new input is answered, the old data stays. */
export function useQuery<Called extends Name>(
  name: Called,
  input: InputOf<Called>,
  { everyMs, restMs, off }: Options = {},
) {
  const [result, setResult] = useState<{ data?: DataOf<Called>; text?: string; error?: Refused }>({});
  useLayoutEffect(() => {
    if (off) return;
    let [wanted, asking, stale] = [true, false, false];
    async function ask() {
      stale = true;
      if (asking) return;
      asking = true;
      while (stale && wanted) {
        stale = false;
        const answer = await call(name, input);
        if (!wanted) return;
        if (answer.ok) setResult({ data: answer.data, text: answer.text });
        // A lost server is announced once for the page, which keeps what it had.
        else if (!['unreachable', 'no-token'].includes(answer.error.code)) setResult({ error: answer.error });
        if (restMs) await new Promise((resolve) => setTimeout(resolve, restMs));
      }
      asking = false;
    }
    ask();
    const unfollow = pulse.follow(ask);
    const timer = everyMs && setInterval(() => document.hidden || ask(), everyMs);
    return () => {
      wanted = false;
      unfollow();
      clearInterval(timer);
    };
  }, [name, JSON.stringify(input), everyMs, off]);
  return result;
}
