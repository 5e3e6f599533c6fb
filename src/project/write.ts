import { authorityOf } from '../domain/authorise.ts';
import { isSelfSigned } from '../domain/project/events.ts';
import { projectOf } from '../domain/project/model.ts';
import { checkShape, refuseOnMerits } from '../domain/rules.ts';
import { Refusal } from '../kernel/refusal.ts';
import type { Author } from '../ledger/append.ts';
import type { Draft, Event, Writer } from '../ledger/event.ts';
import type { Reader } from '../ledger/reader.ts';
import type { Context, Decision } from './context.ts';
import { enrolments, machineKey, openOwnerKey } from './owner-key.ts';

/** Leaves the write lock, so that nobody waits while a passphrase is typed. */
class OwnerKeyWanted extends Error {}

export interface Written {
  events: Event[];
  /** The state with the write in it. */
  state: Reader;
}

async function attempt(context: Context, writer: Writer, decision: Decision, asOwner: boolean): Promise<Written> {
  const { session } = context;
  const owner = asOwner ? await openOwnerKey(context) : undefined;

  const author: Author = (draft, evidence) => {
    checkShape(draft);
    const authority = isSelfSigned(draft.type) ? 'owner' : authorityOf(draft, evidence);
    if (authority === 'anyone') return { writer };
    const project = projectOf(evidence).identity;
    if (!project)
      throw new Refusal('no-ledger', 'The first event of this ledger is missing.', ['muster doctor', 'muster init']);
    if (authority === 'machine')
      return { writer: { ...writer, by: 'muster', actor: 'muster' }, signing: { key: machineKey(session), project } };
    if (owner) return { writer, signing: { key: owner, project } };
    if (writer !== session.writer) throw new Error(`Muster may not record ${draft.type} on its own account.`);
    // Nobody is sent to fetch the owner for an act that would be refused anyway.
    refuseOnMerits(draft, writer, evidence);
    throw new OwnerKeyWanted();
  };

  let state: Reader | undefined;
  const events = await context.ledger.write(author, (reader): Draft[] => {
    state = reader;
    const drafts = typeof decision === 'function' ? decision(reader) : decision;
    if (!owner) return drafts;
    const enrolling = enrolments(projectOf(reader), owner, session);
    return [
      ...enrolling.filter((draft) => !drafts.some((own) => own.type === draft.type && own.data.key === draft.data.key)),
      ...drafts,
    ];
  });
  return { events, state: state as Reader };
}

export async function writeAs(context: Context, writer: Writer, decision: Decision) {
  try {
    return await attempt(context, writer, decision, false);
  } catch (error) {
    if (error instanceof OwnerKeyWanted) return attempt(context, writer, decision, true);
    throw error;
  }
}
