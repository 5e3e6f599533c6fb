import { BRIEF } from '../domain/briefs/model.ts';
import { find } from '../domain/kind.ts';
import {
  digestToSign,
  goAheadAsked,
  goAheadGiven,
  mayPlan,
  mayRun,
  needsGoAhead,
} from '../domain/owner/trust/go-ahead.ts';
import { goAheadId } from '../domain/owner/trust/go-ahead-model.ts';
import type { Profile } from '../domain/owner/trust/model.ts';
import type { Unit } from '../domain/work/model.ts';
import type { View } from '../ledger/rules.ts';
import type { Context } from '../project/context.ts';

export const goAheadFor = (subject: string, ids: string[], view: View) =>
  goAheadGiven(goAheadId(subject), { for: ids.map((id) => ({ id, digest: digestToSign(id, view) })) });

// The owner who types a command has asked for it, and signs that. Anyone else puts it in the inbox.

export async function clearToPlan(context: Context, id: string) {
  const state = await context.read();
  if (mayPlan(find(state, BRIEF, id), state)) return;
  if (context.session.writer.by === 'person') return void (await context.write([goAheadFor(id, [id], state)]));
  await context.record([goAheadAsked(goAheadId(id), {})]);
  throw needsGoAhead('Planning', [id], state);
}

/** `by` are the profiles that may work on them; `undefined` stands for work by hand. */
export async function clearToBuild(context: Context, units: Unit[], by: (Profile | undefined)[]) {
  const state = await context.read();
  for (const profile of by) {
    const subjects = new Map<string, string[]>();
    for (const { id, brief = id } of units.filter((unit) => !mayRun(unit, state, profile)))
      subjects.set(brief, [...(subjects.get(brief) ?? []), id]);
    if (subjects.size === 0) continue;
    if (context.session.writer.by === 'person') {
      await context.write([...subjects].map(([subject, ids]) => goAheadFor(subject, ids, state)));
      continue;
    }
    await context.record([...subjects].map(([subject, units]) => goAheadAsked(goAheadId(subject), { units, profile })));
    throw needsGoAhead('Building', [...subjects.keys()], state, profile);
  }
}
