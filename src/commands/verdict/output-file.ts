import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf, Refusal } from '../../kernel/refusal.ts';
import type { Context } from '../../project/context.ts';

/** Writes over a file only if it is empty or an earlier output of the same kind, which `own` matches. */
export function writeOutput({ session }: Context, typed: string, text: string, own: RegExp) {
  if (session.writer.via !== 'cli')
    throw new Refusal('not-available', 'Muster writes files only for the command line. Leave the file out.');
  const path = resolve(session.cwd, typed);
  try {
    const present = statSync(path, { throwIfNoEntry: false });
    if (present?.isFile() && present.size > 0 && !own.test(readFileSync(path, 'utf8')))
      throw new Error('it holds something else. Choose another name, or remove it first');
    writeFileSync(path, text);
  } catch (error) {
    throw new Refusal('unwritable-file', `Cannot write ${typed}: ${messageOf(error)}.`);
  }
}
