import * as v from 'valibot';
import { line, prose } from '../../domain/fields.ts';
import { option, outcomePursued } from '../../domain/owner/outcome/events.ts';
import { OUTCOME, type Outcome } from '../../domain/owner/outcome/model.ts';
import { fenced, oneLine } from '../../kernel/text.ts';
import { asJson } from '../../planning/briefing.ts';
import { anyOf } from '../../planning/criteria.ts';
import { briefFrom, intake } from '../../planning/intake.ts';
import { Context } from '../../project/context.ts';
import type { Site } from '../../site/site.ts';
import { askSupervisor } from '../ask-supervisor.ts';
import template from '../prompts/next-brief.md?raw';
import { roundsOf } from './rounds.ts';

const schema = v.pipe(
  v.object({ options: anyOf(5, option), brief: v.optional(prose), stuck: v.optional(line) }),
  v.check(({ brief, stuck }) => !!(brief ?? stuck), 'Give `brief`, or say in `stuck` why there is none.'),
);

/** Has the supervisor rank what would move the outcome, and takes in its brief for the best of them. */
export async function proposeBrief(
  site: Site,
  { statement, measure, version, last }: Outcome,
  from: number,
  output: string,
) {
  const { context } = site;
  const rounds = roundsOf(await context.read()).map(({ open: _, moved: __, ...round }) => round);
  const { answer, actor } = await askSupervisor(site, {
    ...{ doing: 'ranking what would move the outcome', template, schema, tries: 3, commit: last?.commit },
    values: {
      outcome: asJson({ statement, ...measure, now: from }),
      output: fenced(output, 'text'),
      rounds: rounds.length > 0 ? asJson(rounds) : 'There are none.',
    },
  });
  const { options, brief, stuck } = answer;
  if (!brief) return { stuck };
  const supervisor = new Context({ ...context.session, writer: { ...context.session.writer, actor } });
  const id = await intake(supervisor, briefFrom(Buffer.from(brief)));
  await context.record([outcomePursued(OUTCOME.prefix, { version, brief: id, from, options })]);
  for (const [index, { title, why }] of options.entries())
    context.session.say(`  ${index + 1}. ${oneLine(title)}: ${oneLine(why, 200)}`);
  return { id };
}
