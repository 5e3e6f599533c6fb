import type { View } from '../../../ledger/rules.ts';
import { describeWriter, type Kind, prefixOf, type Stamp } from '../../kind.ts';

/** A decision or a convention: something settled that agents are told. */
export interface Guideline {
  id: string;
  text: string;
  why?: string;
  added: Stamp;
  order: string;
  /** Signed by the owner. */
  confirmed?: Stamp;
  supersedes?: string;
  supersededBy?: string;
  retired?: Stamp & { why: string };
}

export interface GuidelineKind extends Kind<Guideline> {
  noun: 'decision' | 'convention';
  all: string;
  /** Read in reverse, it gives the owner's first and then the newest. */
  inForce: string;
}

const kindOf = (prefix: string, noun: GuidelineKind['noun']): GuidelineKind => ({
  prefix,
  noun,
  listedBy: `muster ${noun} list --all`,
  all: `${noun}s`,
  inForce: `${noun}s:in-force`,
});

export const DECISION = kindOf('d', 'decision');
export const CONVENTION = kindOf('c', 'convention');

export const guidelineKindOf = (id: string) => [DECISION, CONVENTION].find(({ prefix }) => prefix === prefixOf(id));

/** `pending` would replace another and has not yet; `lapsed` never will, since that one has gone another way. */
export function standingOf({ id, retired, supersededBy, supersedes, confirmed }: Guideline, view: View) {
  if (retired) return 'retired';
  if (supersededBy) return 'superseded';
  const old = supersedes ? view.get<Guideline>(supersedes) : undefined;
  if (old && old.supersededBy !== id) return old.supersededBy || old.retired ? 'lapsed' : 'pending';
  return confirmed ? 'confirmed' : 'proposed';
}

export const isInForce = (guideline: Guideline, view: View) =>
  ['confirmed', 'proposed'].includes(standingOf(guideline, view));

export const guidelineView = (guideline: Guideline, view: View) => ({
  id: guideline.id,
  status: standingOf(guideline, view),
  text: guideline.text,
  why: guideline.why,
  writer: describeWriter(guideline.added),
  at: guideline.added.at,
  supersedes: guideline.supersedes,
  supersededBy: guideline.supersededBy,
});

export type GuidelineView = ReturnType<typeof guidelineView>;
