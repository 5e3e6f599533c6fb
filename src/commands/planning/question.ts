import { flagAnswered } from '../../domain/briefs/text-events.ts';
import { usageError } from '../../kernel/refusal.ts';
import { grill } from '../../planning/question.ts';
import { defineCommand } from '../command.ts';
import { optionalText } from '../inputs.ts';
import { briefView, flagLines } from './brief-view.ts';
import { briefId, whichBrief } from './which-brief.ts';

export default defineCommand({
  input: {
    id: briefId,
    flag: optionalText('The flag to answer, such as f1.'),
    answer: optionalText('The answer to it.'),
  },
  positionals: ['id'],
  help: `At a terminal it asks about each open flag in turn; elsewhere it lists them. An answer that comes after the plan calls for a new plan.

Example:
  muster question b-7k2 --flag f1 --answer "Keep the old URLs working"`,
  async run({ id, flag, answer }, context) {
    if (!flag !== !answer) throw usageError('Give --flag and --answer together.', ['muster question --help']);
    const brief = whichBrief(await context.read(), id);
    const { prompter } = context.session;
    if (flag && answer) await context.write([flagAnswered(brief.id, { version: brief.version, flag, text: answer })]);
    else if (prompter) await grill(context, prompter, brief);
    const state = await context.read();
    return briefView(whichBrief(state, brief.id), state);
  },
  show({ id, flags }) {
    if (flags.length === 0) return `${id} has no flags. To have an agent look for some: muster ideate ${id}`;
    const open = flags.find(({ answer }) => !answer);
    const answering = open ? [`To answer: muster question ${id} --flag ${open.id} --answer "<answer>"`] : [];
    return [...flagLines({ flags }), ...answering, `Next: muster capture ${id}`].join('\n');
  },
});
