import { createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import { digestOf } from '../kernel/digest.ts';
import type { Event } from './event.ts';

export interface SigningKey {
  /** The raw Ed25519 public key in base64url. */
  id: string;
  secret: KeyObject;
}

const message = (purpose: string, project: string, value: object) =>
  Buffer.from(`muster:${purpose}:1\n${project}\n${digestOf(value)}`);

export const signValue = (key: SigningKey, purpose: string, project: string, value: object) =>
  sign(null, message(purpose, project, value), key.secret).toString('base64url');

const publicKeys = new Map<string, KeyObject>();

export function isSigned(signed: { key: string; value: string }, purpose: string, project: string, value: object) {
  try {
    const key =
      publicKeys.get(signed.key) ??
      createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: signed.key } });
    publicKeys.set(signed.key, key);
    return verify(null, message(purpose, project, value), key, Buffer.from(signed.value, 'base64url'));
  } catch {
    return false;
  }
}

/** The signature covers the event's place in its stream, so a copy of it elsewhere is worth nothing. */
export const signEvent = (unsigned: Omit<Event, 'hash' | 'sig'>, key: SigningKey, project: string) => ({
  ...unsigned,
  sig: { key: key.id, value: signValue(key, 'event', project, unsigned) },
});

export const signerOf = (event: Event, project: string) =>
  event.sig && isSigned(event.sig, 'event', project, { ...event, sig: undefined, hash: undefined })
    ? event.sig.key
    : undefined;
