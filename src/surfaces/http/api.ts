import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { stream } from 'hono/streaming';
import { type Envelope, execute, type Result } from '../../commands/execute.ts';
import { COMMANDS } from '../../commands/table.ts';
import { usageError } from '../../kernel/refusal.ts';
import type { Session } from '../../project/session.ts';
import { refuse } from './guards.ts';
import { rootOf } from './projects.ts';
import { nextPulse, pulseOf } from './pulse.ts';
import { createUnlocking } from './unlocking.ts';

const MOST_BODY_BYTES = 4 * 1024 * 1024;

/** A line that stays, or text that replaces the last of its kind. */
export type Progress = { say: string } | { live: string };

/** The answer to a command is JSON Lines: its progress, then what `--json` would print, with its exit code and words. */
export type Line = Progress | (Envelope & { exit: number; text: string });

const lineOf = (line: Line) => `${JSON.stringify(line)}\n`;
const lastLine = ({ envelope, exit, text }: Result) => lineOf({ ...envelope, exit, text: text() });
const grantOf = (c: Context) => c.req.header('muster-grant');

/** `onCommand` is told of each command, so that the server can let it finish. */
export function createApi(session: Session, onCommand: (running: Promise<unknown>) => void) {
  const unlocking = createUnlocking(session);
  const api = new Hono();
  api.use(bodyLimit({ maxSize: MOST_BODY_BYTES, onError: (c) => refuse(c, 413, 'too-large', 'That is over 4 MiB.') }));

  api.get('/pulse', async (c) => {
    const look = () => pulseOf(session, c.req.query('project'), unlocking.stateFor(grantOf(c)));
    return c.json({ ok: true, data: await nextPulse(look, c.req.query('seen'), c.req.raw.signal) });
  });
  api.post('/grant', async (c) => c.json({ ok: true, data: { grant: unlocking.unlock(await c.req.text()) } }));
  api.delete('/grant', (c) => c.json({ ok: true, data: { ended: unlocking.lock(grantOf(c)) } }));

  api.post('/commands/:name', async (c) => {
    const wanted = c.req.param('name');
    const listing = COMMANDS.find(({ name }) => name === wanted);
    if (!listing) throw usageError(`There is no command "${wanted}".`, ['muster --help']);
    const input: unknown = await c.req.json().catch(() => Promise.reject(usageError('The input must be JSON.')));
    const caller = { cwd: await rootOf(session, c.req.query('project')), prompter: unlocking.prompterFor(grantOf(c)) };
    c.header('content-type', 'application/jsonl; charset=utf-8');
    return stream(c, async (out) => {
      const speaking: Pick<Session, 'say' | 'showLive'> = {
        say: (say) => out.write(lineOf({ say })),
        showLive: (lines, form) => form === 'prose' && out.write(lineOf({ live: lines.join('\n') })),
      };
      // A page that is closed does not interrupt what it began.
      const running = execute(listing, input, { ...session, ...caller, ...speaking }, 'owner');
      onCommand(running);
      await out.write(lastLine(await running));
    });
  });
  return api;
}
