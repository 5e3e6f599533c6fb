import * as v from 'valibot';
import { credentialIn } from '../kernel/credentials.ts';
import { Refusal } from '../kernel/refusal.ts';
import { type Draft, type Event, FORMAT, UNDO, type Writer } from '../ledger/event.ts';
import type { Evidence, LedgerRecord, Rules } from '../ledger/rules.ts';
import { authorise } from './authorise.ts';
import { describeIssue } from './fields.ts';
import { find, prefixOf } from './kind.ts';
import { ownerFounded, projectStarted } from './project/events.ts';
import { definitionOf, topicOf } from './topics.ts';

const ID = /^[a-z]+-[\w-]{1,64}$/;
const PINNED: Record<string, [name: string, field: string]> = {
  [projectStarted.definition.type]: ['project', 'identity'],
  [ownerFounded.definition.type]: ['owner', 'key'],
};

function credentialAmong(value: unknown): string | undefined {
  if (typeof value === 'string') return credentialIn(value);
  if (typeof value !== 'object' || value === null) return undefined;
  for (const member of Object.values(value)) {
    const found = credentialAmong(member);
    if (found) return found;
  }
  return undefined;
}

/** Its meaning may be beyond this version, so it does one thing here: it stops its subject from being completed. */
const isFromLaterFormat = (event: Event) => (event.needs ?? 0) > FORMAT;

/** Throws unless the draft is well formed, whatever the state. */
export function checkShape({ type, data }: Draft) {
  const schema = definitionOf(type)?.data;
  const issue = schema && v.safeParse(schema, data, { abortEarly: true }).issues?.[0];
  if (issue) throw new Refusal('invalid', `${describeIssue(issue)}.`);
}

/** Throws what the state has against the event, whoever signs it. */
function checkRules(event: Event, view: Evidence) {
  const credential = credentialAmong(event.data);
  if (credential)
    throw new Refusal(
      'credential',
      `That text holds what looks like ${credential}. The ledger is shared through git, so it keeps none: name the variable or file that holds it instead.`,
    );
  const definition = definitionOf(event.type);
  if (!definition) return;
  if (!('create' in definition)) {
    definition.check?.(find(view, definition.on, event.subject), event.data, { view, event });
    return;
  }
  if (!ID.test(event.subject) || prefixOf(event.subject) !== definition.on.prefix || view.get(event.subject))
    throw new Refusal('id-taken', `${event.subject} cannot be the id of a new ${definition.on.noun}.`);
  definition.check?.(event.data, { view, event });
}

/** Throws what would be held against a draft even with the right signature. */
export function refuseOnMerits(draft: Draft, writer: Writer, evidence: Evidence) {
  if (draft.type === ownerFounded.definition.type) return;
  checkRules({ ...draft, ...writer, v: FORMAT, stream: '', seq: 0, prev: null, clock: 0, at: '', hash: '' }, evidence);
}

function evolve(record: LedgerRecord | undefined, event: Event) {
  if (isFromLaterFormat(event)) return record && { ...record, needsFormat: event.needs };
  const definition = definitionOf(event.type);
  if (!definition) return record;
  if ('create' in definition) return definition.create(event.data, event);
  const current = record ?? definition.on.initial?.(event.subject);
  return current && definition.evolve(current, event.data, event);
}

export const rules: Rules = {
  knows: (event) =>
    isFromLaterFormat(event) || (event.v <= FORMAT && (event.type === UNDO || !!definitionOf(event.type))),
  judge(event, evidence, signer) {
    if (isFromLaterFormat(event)) return undefined;
    try {
      checkShape(event);
      authorise(event, evidence, signer);
      checkRules(event, evidence);
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  },
  evolve,
  prevails(event) {
    const definition = definitionOf(event.type);
    return !!definition && 'prevails' in definition && !!definition.prevails;
  },
  pin(event) {
    const pinned = Object.hasOwn(PINNED, event.type) && !isFromLaterFormat(event) && PINNED[event.type];
    return pinned ? [pinned[0], String(event.data[pinned[1]])] : undefined;
  },
  tags: (record, view) => topicOf(record.id)?.tags?.(record, view) ?? [],
  affected: (before, after) => topicOf((before ?? after)?.id ?? '')?.affected?.(before, after) ?? [],
  text: (record) => topicOf(record.id)?.text?.(record),
};

/** One line on what an event did. */
export function describeEvent(event: Event) {
  if (event.type === UNDO) return `undid ${event.data.event}`;
  const definition = definitionOf(event.type);
  return definition && v.is(definition.data, event.data) ? definition.says(event.data) : event.type;
}
