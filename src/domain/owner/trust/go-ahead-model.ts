import type { View } from '../../../ledger/rules.ts';
import { find, type Kind, type Stamp } from '../../kind.ts';
import type { Profile } from './model.ts';

/** The owner's leave for a step that the level does not allow, for one brief or one unit that has none. */
export interface GoAhead {
  id: string;
  /** With no `units`, it asks to plan the brief. */
  asked?: { units?: string[]; profile?: Profile; order: string };
  /** By the id of a brief or unit: the digest of the text or terms that the owner let go ahead. */
  given: Record<string, { digest: string; order: string }>;
  refused?: Stamp & { why?: string };
}

export const GO_AHEAD: Kind<GoAhead> = {
  prefix: 'g',
  noun: 'go-ahead',
  listedBy: 'muster inbox',
  initial: (id) => ({ id, given: {} }),
};

export const goAheadId = (subject: string) => `${GO_AHEAD.prefix}-${subject}`;
export const subjectOf = (id: string) => id.slice(GO_AHEAD.prefix.length + 1);
export const goAheadOf = (view: View, subject: string) => find(view, GO_AHEAD, goAheadId(subject));
/** Held by a go-ahead that is asked for, so that it follows the brief or unit. */
export const askingFor = (id: string) => `go-ahead/${id}`;
