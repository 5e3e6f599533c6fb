import * as v from 'valibot';
import { POST_KINDS, type PostKind } from '../domain/briefs/plan.ts';
import { postsDrafted } from '../domain/briefs/plan-events.ts';
import { prose } from '../domain/fields.ts';
import { UNITS, type Unit } from '../domain/work/model.ts';
import { Refusal } from '../kernel/refusal.ts';
import { fillTemplate } from '../kernel/text.ts';
import type { Reader } from '../ledger/reader.ts';
import { asJson, briefSection } from './briefing.ts';
import { consult } from './consult.ts';
import { upTo } from './criteria.ts';
import type { Desk } from './desk.ts';
import template from './prompts/poster.md?raw';

const FORMS: Record<PostKind, { most: number; form: string }> = {
  blog: { most: 12_000, form: 'Markdown with a title and one real example, as short as the subject allows' },
  linkedin: { most: 3000, form: 'a few short paragraphs of plain text' },
  x: { most: 280, form: 'one post of plain text' },
};

const schema = v.object({ drafts: upTo(3, v.strictObject({ kind: v.picklist(POST_KINDS), text: prose })) });

export const deliveredOf = (id: string, state: Reader) =>
  state.list<Unit>(UNITS.ofBrief(id)).filter(({ done }) => done?.commit);

export const nothingDelivered = (id?: string) =>
  new Refusal(
    'nothing-delivered',
    `Nothing of ${id ?? 'any brief'} has been delivered, so there is nothing to post about.`,
    [id ? `muster go ${id}` : 'muster brief list'],
  );

/** Drafts posts on a brief's delivered work, and sends nothing. A draft on the same work is reused unless `again`. */
export async function draftPosts(desk: Desk, wanted: PostKind[], again = false) {
  const { id, site } = desk;
  const { brief, state } = await desk.read();
  const delivered = deliveredOf(id, state);
  if (delivered.length === 0) throw nothingDelivered(id);
  const units = delivered.map((unit) => unit.id).sort();
  const isDrafted = (kind: PostKind) =>
    brief.posts.some((post) => post.kind === kind && post.units.join() === units.join());
  const kinds = [...new Set(wanted)].filter((kind) => again || !isDrafted(kind));
  if (kinds.length > 0) {
    const prompt = fillTemplate(template, {
      kinds: kinds
        .map((kind) => `- \`${kind}\`: ${FORMS[kind].form}, at most ${FORMS[kind].most} characters.`)
        .join('\n'),
      brief: briefSection(brief),
      units: asJson(
        delivered.map(({ outcome, criteria }) => ({ outcome, criteria: criteria.map(({ text }) => text) })),
      ),
    });
    const problems = ({ drafts }: v.InferOutput<typeof schema>) =>
      kinds.flatMap((kind) => {
        const [draft, ...others] = drafts.filter((each) => each.kind === kind);
        if (!draft || others.length > 0) return `Give exactly one ${kind} draft.`;
        const { length } = [...draft.text];
        return length > FORMS[kind].most ? `The ${kind} draft has ${length} characters, over ${FORMS[kind].most}.` : [];
      });
    const commit = await desk.commit();
    const { drafts } = await consult(desk, {
      role: 'poster',
      commit,
      prompt,
      schema,
      problems,
      again: `muster post ${id}`,
    });
    await site.context.record([postsDrafted(id, { units, drafts: drafts.filter(({ kind }) => kinds.includes(kind)) })]);
  }
  return (await desk.read()).brief.posts.filter(({ kind }) => wanted.includes(kind));
}
