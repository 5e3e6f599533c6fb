import * as v from 'valibot';
import { credentialIn } from '../kernel/credentials.ts';
import { Refusal } from '../kernel/refusal.ts';
import { type Draft, type Event, FORMAT, needsLaterFormat, UNDO, type Writer } from '../ledger/event.ts';
import type { Evidence, LedgerRecord, Rules } from '../ledger/rules.ts';
import { authorise } from './authorise.ts';
import { describeIssue } from './fields.ts';
import { find, prefixOf } from './kind.ts';
import { OUTCOME } from './owner/outcome/model.ts';
import { TRUST } from './owner/trust/model.ts';
import { isSelfSigned, ownerFounded, ownerRecovered, projectStarted, recoveryPin } from './project/events.ts';
import { PROJECT } from './project/model.ts';
import { definitionOf, topicOf } from './topics.ts';

const SINGLE = [PROJECT.prefix, OUTCOME.prefix, TRUST.prefix];
const ID = /^[a-z]+-[\w-]{1,64}$/;

// Random as they are, about one signature in a million is shaped like an API key.
const isSignature = (key: string, value: string) => key === 'signature' && /^[\w-]{86}$/.test(value);

function credentialAmong(value: unknown): string | undefined {
  if (typeof value === 'string') return credentialIn(value);
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [key, member] of Object.entries(value)) {
    if (typeof member === 'string' && isSignature(key, member)) continue;
    const found = credentialIn(key) ?? credentialAmong(member);
    if (found) return found;
  }
  return undefined;
}

const undoData = v.object({ event: v.string() });

/** Throws unless the draft is well formed, whatever the state. */
export function checkShape({ type, data }: Draft) {
  const schema = type === UNDO ? undoData : definitionOf(type)?.data;
  const issue = schema && v.safeParse(schema, data, { abortEarly: true }).issues?.[0];
  if (issue) throw new Refusal('invalid', `${describeIssue(issue)}.`);
}

/** Throws what the state has against the event, whoever signs it. */
function checkRules(event: Event, view: Evidence) {
  const credential = credentialAmong(event.data) ?? credentialIn(event.actor);
  if (credential)
    throw new Refusal(
      'credential',
      `That text holds what looks like ${credential}. The ledger is shared through git, so it keeps none: name the variable or file that holds it instead.`,
    );
  const definition = definitionOf(event.type);
  if (!definition) return;
  if (SINGLE.includes(definition.on.prefix) && event.subject !== definition.on.prefix)
    throw new Refusal('not-found', `There is no ${definition.on.noun} ${event.subject}.`);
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
  if (isSelfSigned(draft.type)) return;
  checkRules({ ...draft, ...writer, v: FORMAT, stream: '', seq: 0, prev: null, clock: 0, at: '', hash: '' }, evidence);
}

function evolve(record: LedgerRecord | undefined, event: Event) {
  if (needsLaterFormat(event)) return record && { ...record, needsFormat: event.needs };
  const definition = definitionOf(event.type);
  if (!definition) return record;
  if ('create' in definition) return definition.create(event.data, event);
  const current = record ?? definition.on.initial?.(event.subject);
  return current && definition.evolve(current, event.data, event);
}

export const rules: Rules = {
  knows: (event) => event.v <= FORMAT && (event.type === UNDO || !!definitionOf(event.type)),
  judge(event, evidence, signer) {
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
  prevails({ type, data }, { code }) {
    const { prevails = false } = definitionOf(type) ?? {};
    // A replaced key gains nothing by claiming not to have seen the recovery.
    return code !== 'not-an-owner' && (typeof prevails === 'function' ? prevails(data) : prevails);
  },
  pin(event) {
    // The whole event, since anyone could repeat the project's identity with another base branch.
    if (event.type === projectStarted.definition.type) return ['project', event.hash];
    const { key } = event.data;
    if (typeof key !== 'string') return undefined;
    if (event.type === ownerRecovered.definition.type) return [recoveryPin(key), key];
    return event.type === ownerFounded.definition.type ? ['owner', key] : undefined;
  },
  needsConsent: ({ type }) => type === ownerRecovered.definition.type,
  tags: (record, view) => topicOf(record.id)?.tags?.(record, view) ?? [],
  affected: (before, after) => topicOf((before ?? after)?.id ?? '')?.affected?.(before, after) ?? [],
  text: (record) => topicOf(record.id)?.text?.(record),
};

/** One line on what an event did. */
export function describeEvent(event: Event) {
  if (event.type === UNDO && v.is(undoData, event.data)) return `undid ${event.data.event}`;
  const definition = definitionOf(event.type);
  return definition && v.is(definition.data, event.data) ? definition.says(event.data) : event.type;
}
