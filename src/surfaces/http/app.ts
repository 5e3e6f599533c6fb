import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { failure } from '../../commands/execute.ts';
import type { Session } from '../../project/session.ts';
import { createApi } from './api.ts';
import { bearerOf, ownOriginOnly, pairedOnly, refuse, strictHeaders } from './guards.ts';
import type { Pairing } from './pairing.ts';

interface Served {
  session: Session;
  pairing: Pairing;
  port: number;
  onPaired(): void;
  onCommand(running: Promise<unknown>): void;
}

// Read once, so that a page keeps matching its server when Muster is upgraded beneath it.
function builtPage() {
  const folder = join(import.meta.dirname, 'web');
  return new Map(readdirSync(folder).map((name) => [name, new Uint8Array(readFileSync(join(folder, name)))]));
}

export function createApp({ session, pairing, port, onPaired, onCommand }: Served) {
  const files = builtPage();
  const app = new Hono();
  app.use(strictHeaders, ownOriginOnly(port));
  app.onError((error, c) => c.json(failure(error).envelope, 400));

  app.get('/pairing', (c) => c.json(pairing.greeting));
  app.post('/pairing', (c) => {
    const secret = pairing.redeem(bearerOf(c));
    if (!secret) return refuse(c, 401, 'link-spent', 'That link has been used, or is too old.');
    onPaired();
    return c.json({ secret });
  });

  app.use('/api/*', pairedOnly(pairing));
  app.route('/api', createApi(session, onCommand));

  app.get('/:file?', (c) => {
    const name = c.req.param('file') ?? 'index.html';
    const bytes = files.get(name);
    return bytes ? c.body(bytes, 200, { 'content-type': getMimeType(name) ?? 'text/plain' }) : c.notFound();
  });
  return app;
}
