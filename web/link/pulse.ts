import type { Pulse } from '../../src/surfaces/http/pulse.ts';
import { makeToken } from './pairing.ts';
import { createStore } from './store.ts';

const RETRY_MS = 400;
const HIDDEN_MS = 1500;

export const connection = createStore<'starting' | 'live' | 'lost' | 'unpaired' | 'no-project'>('starting');
export const pulse = createStore<Pulse | undefined>(undefined);

export const GRANT = 'muster-grant';

let token: string | undefined;

/** A request to the server about the project that the address names. */
export function request(path: string, init: RequestInit = {}, query: Record<string, string> = {}) {
  const project = new URLSearchParams(location.search).get('project') ?? '';
  return fetch(`/api/${path}?${new URLSearchParams({ project, ...query })}`, {
    ...init,
    headers: { authorization: `Bearer ${token}`, [GRANT]: sessionStorage.getItem(GRANT) ?? '' },
  });
}

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
let held = new AbortController();

/** For a change that the request being held cannot know of. */
export const lookAgain = () => connection.get() === 'live' && held.abort();

async function beat() {
  token ??= await makeToken();
  if (!token) return 'unpaired';
  // A browser has six connections to share among its tabs, so one that is out of sight holds none open.
  const waits = connection.get() === 'live' && !document.hidden;
  held = new AbortController();
  const answer = await request('pulse', { signal: held.signal }, { seen: (waits && pulse.get()?.stamp) || '' });
  const { ok, data, error } = await answer.json();
  if (!ok) return error.code === 'unknown-project' ? 'no-project' : 'lost';
  // Named in the address, so that a restart in another folder never changes the project under the reader.
  if (!location.search) history.replaceState(null, '', `?project=${data.project.id}${location.hash}`);
  if (data.stamp !== pulse.get()?.stamp || connection.get() !== 'live') pulse.set(data);
  return 'live';
}

export async function followServer() {
  document.addEventListener('visibilitychange', () => document.hidden && lookAgain());
  for (;;) {
    const state = await beat().catch((error) => (error.name === 'AbortError' ? 'live' : 'lost'));
    connection.set(state);
    if (state !== 'live') token = undefined;
    if (document.hidden) await sleep(HIDDEN_MS);
    else if (state !== 'live') await sleep(RETRY_MS);
  }
}
