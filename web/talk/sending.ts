import { call, type Refused } from '../link/call.ts';
import { createStore } from '../link/store.ts';

/** The message that is being answered, with the reply so far. Kept here, so that it outlasts a look at another view. */
export const exchange = createStore<{ message: string; after: number; did: string[]; text: string } | undefined>(
  undefined,
);
export const draft = createStore('');
export const failure = createStore<Refused | undefined>(undefined);

/** `after` is how many messages came before it. */
export async function send(message: string, after: number) {
  const now = { message, after, did: [] as string[], text: '' };
  draft.set('');
  failure.set(undefined);
  exchange.set({ ...now });
  const answer = await call('talk', { message }, (progress) => {
    if ('say' in progress) now.did.push(progress.say);
    else now.text = progress.live || now.text;
    exchange.set({ ...now });
  });
  exchange.set(undefined);
  // Where the agent was reached, the chat itself holds the message and what went wrong.
  if (answer.ok || answer.error.code === 'talk-failed') return;
  failure.set(answer.error);
  draft.set(draft.get() || message);
}
