import { createPrivateKey, createPublicKey, generateKeyPairSync } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf, messageOf, Refusal } from '../kernel/refusal.ts';
import type { SigningKey } from '../ledger/signature.ts';
import { type Environment, musterPlaces } from './workspace/places.ts';

export type KeyName = 'owner' | 'machine';

export const keyFile = (env: Environment, name: KeyName) => join(musterPlaces(env).keys, `${name}.pem`);

function createKeyFile(file: string) {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${process.pid}`;
  const { privateKey } = generateKeyPairSync('ed25519');
  writeFileSync(draft, privateKey.export({ type: 'pkcs8', format: 'pem' }), { mode: 0o600, flush: true });
  try {
    // Unlike a rename, a link never replaces the key that another process has just made.
    linkSync(draft, file);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  } finally {
    rmSync(draft);
  }
}

export const isLocked = (file: string) => existsSync(file) && readFileSync(file, 'utf8').includes('ENCRYPTED');

/** Makes the key if there is none yet. */
export function loadKey(file: string, passphrase?: string): SigningKey {
  try {
    if (!existsSync(file)) createKeyFile(file);
    const secret = createPrivateKey({ key: readFileSync(file), passphrase: passphrase ?? '' });
    return { id: String(createPublicKey(secret).export({ format: 'jwk' }).x), secret };
  } catch (error) {
    if (passphrase !== undefined) throw new Refusal('wrong-passphrase', 'That passphrase does not open the owner key.');
    throw new Refusal('key-unusable', `Cannot use the key ${file}: ${messageOf(error)}`, [
      'export MUSTER_HOME=<a folder you can write>',
    ]);
  }
}
