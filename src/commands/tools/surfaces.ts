import { Refusal } from '../../kernel/refusal.ts';
import type { Context } from '../../project/context.ts';

export function surfacesOf({ session, commandLine }: Context) {
  if (!session.surfaces) throw new Refusal('not-available', 'This works only from the command line.', [commandLine()]);
  return session.surfaces;
}
