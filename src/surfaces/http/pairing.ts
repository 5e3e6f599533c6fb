import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';

const LINK_LIFE_MS = 10 * 60_000;

const random = () => randomBytes(32).toString('base64url');
const digest = (text: string) => createHash('sha256').update(text).digest();
const same = (given: string | undefined, wanted: string) => timingSafeEqual(digest(given ?? ''), digest(wanted));

/**
 * A browser trades a link's code, once, for `secret`, and makes its token from that, this process's nonce and the host.
 * So it outlasts a restart, yet whoever takes over the port is sent only tokens that no dashboard will accept.
 */
export function createPairing(secret: string) {
  const nonce = random();
  let link: { code: string; until: number } | undefined;
  return {
    /** Open to anyone. `pairing` tells a browser which of its secrets to use. */
    greeting: { nonce, pairing: digest(secret).toString('hex').slice(0, 16) },
    /** Voids the one before it. */
    newCode() {
      link = { code: random(), until: Date.now() + LINK_LIFE_MS };
      return link.code;
    },
    redeem(code: string | undefined) {
      if (!link || Date.now() > link.until || !same(code, link.code)) return undefined;
      link = undefined;
      return secret;
    },
    accepts: (token: string | undefined, host: string) =>
      same(token, createHmac('sha256', secret).update(`${nonce} ${host}`).digest('hex')),
  };
}

export type Pairing = ReturnType<typeof createPairing>;
