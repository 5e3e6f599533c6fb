import * as v from 'valibot';
import { flag } from '../domain/briefs/plan.ts';
import { briefIdeated } from '../domain/briefs/text-events.ts';
import { fillTemplate } from '../kernel/text.ts';
import { briefSection } from './briefing.ts';
import { consult } from './consult.ts';
import { upTo } from './criteria.ts';
import type { Desk } from './desk.ts';
import template from './prompts/ideator.md?raw';

const schema = v.object({ flags: upTo(20, v.omit(flag, ['id'])) });

/** Has an agent list what the brief leaves open, once for each version. */
export async function ideate(desk: Desk) {
  const { brief, state } = await desk.read();
  if (brief.flags) return;
  const prompt = fillTemplate(template, { brief: briefSection(brief, state) });
  const answer = await consult(desk, { role: 'ideator', commit: await desk.commit(), prompt, schema });
  const flags = answer.flags.map((raised, index) => ({ id: `f${index + 1}`, ...raised }));
  await desk.site.context.record([briefIdeated(brief.id, { version: brief.version, flags })]);
}
