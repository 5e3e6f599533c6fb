import { unitReverted, winsForfeited } from '../domain/owner/trust/events.ts';
import { DELIVERIES } from '../domain/owner/trust/wins.ts';
import type { Unit } from '../domain/work/model.ts';
import { isOn, resolveCommit } from '../host/git/objects.ts';
import { git, records } from '../host/git/run.ts';
import type { Repository } from '../host/git/types.ts';
import { ownStreamName } from '../ledger/own-stream.ts';
import type { Context } from '../project/context.ts';
import { distinct } from './trust.ts';

const MOST_WATCHED = 500;
const TRAILER = /Muster-Unit: (w-[\w-]+)/g;
const REVERT = /This reverts commit ([0-9a-f]{7,64})/g;

/** The commits of a branch that deliver or revert something. Those before `after` are left unread. */
async function marksOn(repository: Repository, head: string, after: string | undefined) {
  const known = after && (await resolveCommit(repository, after));
  const log = await git(repository, [
    ...['log', '-z', '--no-show-signature', '--format=%H %B', '--fixed-strings'],
    ...['--grep=Muster-Unit: ', '--grep=This reverts commit ', head, ...(known ? [`^${known}`] : []), '--'],
  ]);
  const copies = new Map<string, string[]>();
  const reverts: { of: string; by: string }[] = [];
  for (const record of records(log)) {
    const commit = record.slice(0, record.indexOf(' '));
    for (const [, id = ''] of record.matchAll(TRAILER)) copies.set(id, [...(copies.get(id) ?? []), commit]);
    for (const [, of = ''] of record.matchAll(REVERT)) reverts.push({ of, by: commit });
  }
  return { copies, reverts };
}

/** `units` are newest first. A rebase changes a delivery's commit but keeps its trailer, and is no revert. */
async function takenBack(context: Context, base: string, units: Unit[]) {
  const { repository, ledger } = context;
  const head = await resolveCommit(repository, `refs/heads/${base}`);
  if (!head) return [];
  const { copies, reverts } = await marksOn(repository, head, units.at(-1)?.done?.parent);
  const found: { unit: Unit; by?: string }[] = [];
  for (const unit of units) {
    const { commit = '', pullRequest, event = '' } = unit.done ?? {};
    const commits = [commit, ...(copies.get(unit.id) ?? [])];
    const by = reverts.find(({ of }) => commits.some((each) => each.startsWith(of)))?.by;
    if (by) found.push({ unit, by });
    if (by || copies.has(unit.id) || pullRequest) continue;
    // Elsewhere the branch may simply not have been pulled yet.
    const movedHere = (await context.read()).entry(event)?.event.stream === ownStreamName(ledger.dir);
    if (movedHere && !(await isOn(repository, commit, head))) found.push({ unit });
  }
  return found;
}

/** Records each delivery that git shows to have been taken back, and what that costs its agent. */
export async function noticeReverts(context: Context) {
  const watched = (await context.read()).list<Unit>(DELIVERIES.all, { limit: MOST_WATCHED, reverse: true });
  for (const base of new Set(watched.flatMap(({ done }) => done?.base ?? []))) {
    const onBase = watched.filter(({ done }) => done?.base === base);
    for (const { unit, by } of await takenBack(context, base, onBase)) {
      const why = `The delivery of ${unit.id} was reverted.`;
      const forfeits = distinct(unit.builder ? [unit.builder] : []).map((profile) =>
        winsForfeited('trust', { profile, why }),
      );
      const { events } = await context.record((state) =>
        state.get<Unit>(unit.id)?.reverted ? [] : [unitReverted(unit.id, { by }), ...forfeits],
      );
      if (events.length > 0)
        context.session.say(
          `${why} ${unit.builder?.name} loses its unspent wins, and delivers nothing without asking.`,
        );
    }
  }
}
