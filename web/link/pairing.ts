// The secret is kept as a key that scripts can sign with but not read, and is never sent anywhere.
const HMAC = { name: 'HMAC', hash: 'SHA-256' };
const bytes = (text: string) => new TextEncoder().encode(text);

const settled = <Result>(request: IDBRequest<Result>) =>
  new Promise<Result>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const opening = indexedDB.open('muster');
opening.onupgradeneeded = () => opening.result.createObjectStore('pairings');
const database = settled(opening);
const pairings = async () => (await database).transaction('pairings', 'readwrite').objectStore('pairings');

/** Takes a link's code out of the address. */
function takeCode() {
  const code = /^#pair=([\w-]+)$/.exec(location.hash)?.[1];
  if (code) history.replaceState(null, '', location.pathname + location.search);
  return code;
}

/** The token for the server that is listening now, unless this browser has never been let in to it. */
export async function makeToken() {
  const code = takeCode();
  const { nonce, pairing } = await (await fetch('/pairing')).json();
  const answer = code
    ? await fetch('/pairing', { method: 'POST', headers: { authorization: `Bearer ${code}` } })
    : undefined;
  if (answer?.ok) {
    const key = await crypto.subtle.importKey('raw', bytes((await answer.json()).secret), HMAC, false, ['sign']);
    await settled((await pairings()).put(key, pairing));
  }
  const key: CryptoKey | undefined = await settled((await pairings()).get(pairing));
  if (!key) return undefined;
  const signature = await crypto.subtle.sign(HMAC, key, bytes(`${nonce} ${location.host}`));
  return [...new Uint8Array(signature)].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}
