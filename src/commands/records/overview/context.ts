import * as v from 'valibot';
import { fitToBudget } from '../../../domain/records/overview/fit.ts';
import { sectionText } from '../../../domain/records/overview/section.ts';
import { sectionsOf } from '../../../domain/records/overview/sections.ts';
import { UNITS, WAITING } from '../../../domain/work/model.ts';
import { count } from '../../../kernel/text.ts';
import { estimateTokens } from '../../../kernel/tokens.ts';
import { defineCommand } from '../../command.ts';
import { whole } from '../../inputs.ts';
import { factsOf } from './facts.ts';

const heading = (open: number, done: number) =>
  `# Muster: ${count(open, 'unit')} open, ${done} done\nRead one with "muster show <id>"; find others with "muster search <words>".`;

export default defineCommand({
  input: { budget: v.optional(whole('The most tokens to print.', 50, 1_000_000), 3000) },
  async run({ budget }, context) {
    const facts = await factsOf(context);
    const { state } = facts;
    const [open, done] = [state.count(UNITS.open), state.count(UNITS.withStatus('done'))];
    const sections = fitToBudget(sectionsOf('context'), facts, budget - estimateTokens(heading(open, done)) - 1);
    return { open, done, waiting: state.count(WAITING), sections };
  },
  show: ({ open, done, sections }) =>
    sections.length > 0 || open > 0
      ? [heading(open, done), ...sections.map(sectionText)].join('\n\n')
      : `${heading(open, done)}\nTo add work: muster work add --help`,
});
