import { version } from '../../../../package.json';
import { LESSONS, type Lesson } from '../../../domain/owner/lessons/model.ts';
import { roundsIn } from '../../../domain/proof/views.ts';
import { oneLine } from '../../../kernel/text.ts';
import type { Reader } from '../../../ledger/reader.ts';
import { defineCommand } from '../../command.ts';
import { pageOf, paging, showPage } from '../../paging.ts';

/** What kind of thing was cited, with none of the project's words, ids or output. */
function kindsOf(cite: string, state: Reader) {
  const entry = state.entry(cite.replace(/#.*/, ''));
  if (!entry) return [];
  const found = roundsIn([entry]).flatMap(({ findings }) => findings.map(({ step, code }) => `${step}/${code}`));
  return found.length > 0 ? found : [entry.event.type];
}

export default defineCommand({
  input: paging(),
  help: 'It prints Markdown and sends nothing. Of the project it holds only what the summaries say: read them before you pass it on.',
  async run(input, context) {
    const state = await context.read();
    const items = state.list<Lesson>(LESSONS.upstream, input).map(({ summary, kind, cites }) => ({
      ...{ summary, kind },
      evidence: [...new Set(cites.flatMap((cite) => kindsOf(cite, state)))],
    }));
    return { version, ...pageOf(items, state.count(LESSONS.upstream), input, context) };
  },
  show: (page) =>
    (page.items.length > 0 ? `# Lessons about Muster ${page.version}\n\n` : '') +
    showPage(
      page,
      ({ kind, summary, evidence }) => `- ${kind}: ${oneLine(summary, 4000)} (seen in ${evidence.join(', ')})`,
      'No lesson is marked --upstream.',
    ),
});
