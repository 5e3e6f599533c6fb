import type { Context, MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { failure } from '../../commands/execute.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Pairing } from './pairing.ts';

export const refuse = (c: Context, status: ContentfulStatusCode, code: string, message: string) =>
  c.json(failure(new Refusal(code, message, ['muster ui'])).envelope, status);

export const bearerOf = (c: Context) => /^Bearer (.+)$/.exec(c.req.header('authorization') ?? '')?.[1];

export const strictHeaders = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    connectSrc: ["'self'"],
    imgSrc: ["'self'"],
    workerSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
});

/** Another site's page names its own origin, and one that has pointed its name at this machine names its own host. */
export const ownOriginOnly =
  (port: number): MiddlewareHandler =>
  async (c, next) => {
    const { host = '', origin } = c.req.header();
    if (![`127.0.0.1:${port}`, `localhost:${port}`].includes(host))
      return refuse(c, 403, 'foreign-host', 'The dashboard answers only at its own loopback address.');
    if (origin !== undefined && origin !== `http://${host}`)
      return refuse(c, 403, 'foreign-origin', 'The dashboard answers only its own page.');
    c.header('cache-control', 'no-store');
    return next();
  };

export const pairedOnly =
  (pairing: Pairing): MiddlewareHandler =>
  async (c, next) =>
    pairing.accepts(bearerOf(c), c.req.header('host') ?? '')
      ? next()
      : refuse(c, 401, 'no-token', 'Open the link that "muster ui" printed.');
