import { Refusal } from '../../kernel/refusal.ts';
import { describeWriter, type Stamp } from '../kind.ts';

/** An edit names the version that it makes, so one that was based on an older text overwrites nothing. */
export function requireNextVersion(noun: string, now: { version: number; written?: Stamp }, made: number, see: string) {
  if (made === now.version + 1) return;
  const since = now.written ? `, written by ${describeWriter(now.written)} at ${now.written.at}` : '';
  throw new Refusal(
    'stale-edit',
    `This edit was made to version ${made - 1} of ${noun}, which is now at version ${now.version}${since}.`,
    [see],
  );
}
