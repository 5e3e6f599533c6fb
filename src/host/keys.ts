import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, scryptSync } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf, messageOf, Refusal } from '../kernel/refusal.ts';
import type { SigningKey } from '../ledger/signature.ts';
import { type Environment, musterPlaces } from './workspace/places.ts';

export type KeyName = 'owner' | 'machine';

export const keyFile = (env: Environment, name: KeyName) => join(musterPlaces(env).keys, `${name}.pem`);

const withId = (secret: KeyObject): SigningKey => ({
  id: String(createPublicKey(secret).export({ format: 'jwk' }).x),
  secret,
});

/** A locked file names its public key on a line before the PEM block. */
const lockedId = (text: string) => /^Locked: ([\w-]{43})\n/.exec(text)?.[1];

// PKCS #8 alone makes a guess at the passphrase cost a millisecond, and agents can read the file.
const stretch = (passphrase: string, id: string) =>
  scryptSync(passphrase.normalize('NFKC'), id, 32, { N: 2 ** 16, maxmem: 2 ** 27 }).toString('hex');

function textOf({ id, secret }: SigningKey, passphrase?: string) {
  const form = { type: 'pkcs8', format: 'pem' } as const;
  if (passphrase === undefined) return secret.export(form);
  return `Locked: ${id}\n${secret.export({ ...form, cipher: 'aes-256-cbc', passphrase: stretch(passphrase, id) })}`;
}

function putInPlace(file: string, text: string | Buffer, put: (draft: string, file: string) => void) {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${process.pid}`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    put(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

function createKeyFile(file: string) {
  try {
    // Unlike a rename, a link never replaces the key that another process has just made.
    putInPlace(file, textOf(withId(generateKeyPairSync('ed25519').privateKey)), linkSync);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}

function usingKeyFile<Result>(file: string, use: () => Result) {
  try {
    return use();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal('key-unusable', `Cannot use the key ${file}: ${messageOf(error)}`, [
      'export MUSTER_HOME=<a folder you can write>',
    ]);
  }
}

const lockedIdIn = (file: string) =>
  usingKeyFile(file, () => (existsSync(file) ? lockedId(readFileSync(file, 'utf8')) : undefined));

export const isLocked = (file: string) => !!lockedIdIn(file);

/** Makes the key if there is none yet. */
export const loadKey = (file: string, passphrase = '') =>
  usingKeyFile(file, () => {
    if (!existsSync(file)) createKeyFile(file);
    const key = readFileSync(file, 'utf8');
    const id = lockedId(key);
    if (!id) return withId(createPrivateKey(key));
    try {
      return withId(createPrivateKey({ key, passphrase: stretch(passphrase, id) }));
    } catch {
      throw new Refusal('wrong-passphrase', 'That passphrase does not open the owner key.', ['muster owner --help']);
    }
  });

/** Needs no passphrase, and makes no key. */
export const publicKeyIn = (file: string) => lockedIdIn(file) ?? (existsSync(file) ? loadKey(file).id : undefined);

/** With no passphrase it is stored unlocked. */
export const storeKey = (file: string, key: SigningKey, passphrase?: string) =>
  usingKeyFile(file, () => putInPlace(file, textOf(key, passphrase), renameSync));

/** Other projects may still know the key, so it is moved and never deleted. Gives where to. */
export function setKeyAside(file: string) {
  if (!existsSync(file)) return undefined;
  const aside = file.replace(/pem$/, `${Date.now()}.pem`);
  usingKeyFile(file, () => renameSync(file, aside));
  return aside;
}
