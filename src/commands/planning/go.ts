import * as v from 'valibot';
import { BRIEF } from '../../domain/briefs/model.ts';
import { usageError } from '../../kernel/refusal.ts';
import { describeSpend } from '../../kernel/spend.ts';
import type { Reader } from '../../ledger/reader.ts';
import { goBrief, readyToGo } from '../../planning/go-brief.ts';
import { intake } from '../../planning/intake.ts';
import { exitOfRun, showRun } from '../../runner/report.ts';
import { learningFrom } from '../../steering/learning/supervise.ts';
import { defineCommand } from '../command.ts';
import { described } from '../inputs.ts';
import { runFlags } from '../running/run.ts';
import { atSite } from '../running/where.ts';
import { briefInput, readBrief } from './brief-input.ts';
import { briefView, exitOfPlan, showBrief } from './brief-view.ts';
import { showPosts } from './posts-view.ts';
import { haltFlags, ideateFlag, naming, whichBrief } from './which-brief.ts';

const isBriefId = (typed: string, state: Reader) =>
  /^b-[0-9a-z]+$/i.test(typed) ||
  (/^[0-9a-z]{3,}$/.test(typed) && state.idsStartingWith(`${BRIEF.prefix}-${typed}`, 1).length > 0);

export default defineCommand({
  input: {
    ...briefInput,
    brief: v.optional(
      described(
        'What you want, in your own words; - for standard input; or the id of a brief to go on with.',
        v.string(),
      ),
    ),
    ideate: ideateFlag,
    ...haltFlags,
    ...runFlags,
  },
  positionals: ['brief'],
  quiet: true,
  help: `With no brief it goes on with the newest unfinished one. It can be interrupted or killed at any point: "muster go <id>" repeats no finished step.

Examples:
  muster go "Slugs should drop accents"
  muster go --file docs/export-design.md --land`,
  async run(input, context) {
    const before = await context.read();
    const { brief: typed, file, asset } = input;
    if (typed && /^w-[0-9a-z]+$/.test(typed))
      throw usageError(`${typed} is a unit, not a brief.`, [`muster run ${typed}`]);
    const resumes = !file && (typed === undefined || isBriefId(typed, before));
    if (resumes && asset.length > 0)
      throw usageError('An asset is given with the text of its brief.', ['muster brief revise --help']);
    const source = resumes ? whichBrief(before, typed).id : await readBrief(input, context);

    return atSite(context, input.fleet, async (site) => {
      if (typeof source !== 'string') await readyToGo(site, input);
      const id = typeof source === 'string' ? source : await intake(context, source.given, source.assets);
      const again = context.commandLine({ brief: id, file: undefined, asset: [] });
      const { report, posts } = await learningFrom(site, () => goBrief(site, id, input)).catch(naming(again));
      const state = await context.read();
      const plan = briefView(whichBrief(state, id), state);
      const { score, status, gaps } = plan;
      return { ...(report ?? { units: [], plan }), id, brief: id, status, score, gaps, planning: plan.spend, posts };
    });
  },
  show(data) {
    if ('plan' in data) return showBrief(data.plan);
    const { id, score, planning, posts } = data;
    return [
      showRun(data),
      `Brief ${id}: score ${score}; planning and closing: ${describeSpend(planning)}`,
      showPosts(posts),
    ]
      .filter(Boolean)
      .join('\n');
  },
  exit: (data) => ('plan' in data ? exitOfPlan(data) : exitOfRun(data)),
});
