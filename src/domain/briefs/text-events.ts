import * as v from 'valibot';
import { sha256 } from '../../kernel/digest.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { NO_SPEND } from '../../kernel/spend.ts';
import { count, oneLine } from '../../kernel/text.ts';
import { defineChange, defineCreation } from '../define.ts';
import { digest, line, listOf, name, whole } from '../fields.ts';
import { orderOf, stampOf } from '../kind.ts';
import { BRIEF, type Brief, MOST_BRIEF_BYTES } from './model.ts';
import { flag } from './plan.ts';

export const PAID_FOR = 'It tells what an agent was paid to do; "muster brief revise" plans afresh.';

const version = {
  title: line,
  text: v.pipe(v.string(), v.regex(/\S/, 'must not be empty'), v.maxBytes(MOST_BRIEF_BYTES)),
  source: v.optional(line),
};

export const changedMeanwhile = ({ id }: Brief) =>
  new Refusal('brief-changed', `${id} changed while this step was under way.`, [`muster go ${id}`]);

export function requireWanted({ id, dropped }: Brief) {
  if (dropped) throw new Refusal('dropped', `${id} was dropped: ${dropped.why}`, [`muster undo ${dropped.event}`]);
}

export const briefAdded = defineCreation({
  type: 'brief.added',
  on: BRIEF,
  data: v.object(version),
  create: ({ title, text, source }, event): Brief => ({
    id: event.subject,
    title,
    text,
    source,
    digest: sha256(text),
    version: 1,
    basis: 1,
    added: stampOf(event),
    order: orderOf(event),
    assets: [],
    answers: [],
    posts: [],
    spend: NO_SPEND,
  }),
  says: ({ title }) => `took in the brief "${oneLine(title)}"`,
});

export const briefRevised = defineChange({
  type: 'brief.revised',
  on: BRIEF,
  data: v.object({ ...version, version: whole }),
  check(brief, { version }) {
    requireWanted(brief);
    if (version !== brief.version + 1) throw changedMeanwhile(brief);
  },
  evolve: (brief, { title, text, source, version }, event) => ({
    ...brief,
    ...{ title, text, source, version },
    digest: sha256(text),
    revised: stampOf(event),
    basis: brief.basis + 1,
    flags: undefined,
    answers: brief.answers.map((answer) => ({ ...answer, flag: undefined })),
  }),
  says: ({ version }) => `revised it to version ${version}`,
});

export const briefDropped = defineChange({
  type: 'brief.dropped',
  on: BRIEF,
  data: v.object({ why: line }),
  check: requireWanted,
  evolve: (brief, { why }, event) => ({ ...brief, dropped: { ...stampOf(event), why } }),
  says: ({ why }) => `dropped it: ${oneLine(why)}`,
});

export const assetAttached = defineChange({
  type: 'brief.asset-attached',
  on: BRIEF,
  data: v.object({ name: line, digest, bytes: whole }),
  evolve: (brief, { name, digest, bytes }) => ({
    ...brief,
    basis: brief.basis + 1,
    assets: [...brief.assets.filter((asset) => asset.name !== name), { name, digest, bytes }],
  }),
  says: ({ name }) => `attached ${oneLine(name)}`,
});

export const briefIdeated = defineChange({
  type: 'brief.ideated',
  on: BRIEF,
  data: v.object({ version: whole, flags: listOf(flag) }),
  authority: 'machine',
  permanent: PAID_FOR,
  check(brief, { version }) {
    if (version !== brief.version || brief.flags) throw changedMeanwhile(brief);
  },
  evolve: (brief, { flags }) => ({ ...brief, flags, basis: brief.basis + (flags.length > 0 ? 1 : 0) }),
  says: ({ flags }) => `raised ${count(flags.length, 'flag')} on it`,
});

export const flagAnswered = defineChange({
  type: 'brief.answered',
  on: BRIEF,
  data: v.object({ version: whole, flag: name, text: line }),
  check(brief, { version, flag }) {
    if (version !== brief.version) throw changedMeanwhile(brief);
    if (!brief.flags?.some(({ id }) => id === flag))
      throw new Refusal('not-found', `${brief.id} has no flag ${flag}.`, [`muster question ${brief.id}`]);
  },
  evolve(brief, { flag, text }, event) {
    const question = brief.flags?.find(({ id }) => id === flag)?.question ?? flag;
    const others = brief.answers.filter((answer) => answer.flag !== flag);
    return { ...brief, basis: brief.basis + 1, answers: [...others, { ...stampOf(event), flag, question, text }] };
  },
  says: ({ flag, text }) => `answered ${flag}: ${oneLine(text)}`,
});
