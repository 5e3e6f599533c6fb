import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Context } from '../../project/context.ts';

const stored = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    from: v.picklist(['you', 'agent']),
    text: v.string(),
    at: v.string(),
    /** The commands that the agent ran for this reply. */
    did: v.optional(v.array(v.string())),
    /** Why the reply is missing or cut short. */
    failure: v.optional(v.string()),
  }),
);

export type Message = v.InferOutput<typeof stored>;

// A chat is one person's, so it stays out of the log, which travels and never shrinks.
const fileOf = ({ ledger }: Context) => join(ledger.dir, 'talk.jsonl');

/** Oldest first. A torn line is passed over. */
export function readChat(context: Context): Message[] {
  const file = fileOf(context);
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  return lines.map((line) => v.safeParse(stored, line)).flatMap(({ success, output }) => (success ? output : []));
}

export function remember(context: Context, said: Omit<Message, 'at'>): Message {
  const message = { ...said, at: new Date().toISOString() };
  // The line break comes first, so that a torn line spoils no other.
  appendFileSync(fileOf(context), `\n${JSON.stringify(message)}`, { mode: 0o600 });
  return message;
}

export const forgetChat = (context: Context) => rmSync(fileOf(context), { force: true });
