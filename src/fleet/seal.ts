import { ed25519 } from '@noble/curves/ed25519.js';
import { GeneralEncrypt, generalDecrypt } from 'jose';
import { isSigned, type SigningKey, signValue } from '../ledger/signature.ts';

const bytes = (text: string) => Buffer.from(text, 'base64url');
const text = (key: Uint8Array) => Buffer.from(key).toString('base64url');

// A machine's signing key converts to an encryption key, so enrolling one key is enough.
const publicOf = (id: string) => ({ kty: 'OKP', crv: 'X25519', x: text(ed25519.utils.toMontgomery(bytes(id))) });

/** Signs what this machine writes, and encrypts it for the machines that may read it. `about` binds it to one use. */
export function createSeal(key: SigningKey, project: string) {
  const seed = bytes(String(key.secret.export({ format: 'jwk' }).d));
  const secret = { ...publicOf(key.id), d: text(ed25519.utils.toMontgomerySecret(seed)) };
  const known = new Map<string, ReturnType<typeof publicOf> | undefined>();

  /** A mistyped key may be no point on the curve, and must not keep letters from the others. */
  function readerOf(id: string) {
    if (!known.has(id)) known.set(id, ed25519.utils.isValidPublicKey(bytes(id), false) ? publicOf(id) : undefined);
    return known.get(id) ?? [];
  }

  return {
    async close(about: string, value: object, to: string[]) {
      const body = JSON.stringify(value);
      const signed = { key: key.id, value: signValue(key, 'fleet', project, { about, body }), body };
      const sealing = new GeneralEncrypt(Buffer.from(JSON.stringify(signed))).setProtectedHeader({ enc: 'A256GCM' });
      for (const reader of to.flatMap(readerOf))
        sealing.addRecipient(reader).setUnprotectedHeader({ alg: 'ECDH-ES+A256KW' });
      return JSON.stringify(await sealing.encrypt());
    },

    /** Undefined unless it is for this machine and this use, and its signature holds. */
    async open(about: string, sealed: string): Promise<{ from: string; value: unknown } | undefined> {
      try {
        const { plaintext } = await generalDecrypt(JSON.parse(sealed), secret);
        const { body, ...signature } = JSON.parse(Buffer.from(plaintext).toString());
        if (isSigned(signature, 'fleet', project, { about, body }))
          return { from: signature.key, value: JSON.parse(body) };
      } catch {
        // It is somebody else's, or no letter at all.
      }
      return undefined;
    },
  };
}
