import { prefixOf } from '../../domain/kind.ts';
import { type Guideline, guidelineKindOf, standingOf } from '../../domain/records/guidelines/model.ts';
import { byRelevance } from '../../domain/records/relevance.ts';
import { topicOf } from '../../domain/topics.ts';
import { statusOf, UNIT, type Unit } from '../../domain/work/model.ts';
import { usageError } from '../../kernel/refusal.ts';
import { oneLine } from '../../kernel/text.ts';
import type { LedgerRecord, View } from '../../ledger/rules.ts';
import { defineCommand } from '../command.ts';
import { texts } from '../inputs.ts';
import { pageOf, paging, showPage } from '../paging.ts';

const MOST_WORDS = 200;

function statusOfRecord(record: LedgerRecord, view: View) {
  if (prefixOf(record.id) === UNIT.prefix) return statusOf(record as Unit);
  if (guidelineKindOf(record.id)) return standingOf(record as Guideline, view);
  return 'retired' in record && record.retired ? 'retired' : undefined;
}

function hitOf(record: LedgerRecord, query: string, view: View) {
  const topic = topicOf(record.id);
  const { title = '', body = '' } = topic?.text?.(record) ?? {};
  const [best = title] = byRelevance([title, ...body.split(/\n|(?<=\.) /)], query, (passage) => passage);
  return {
    id: record.id,
    kind: topic?.kind.noun,
    status: statusOfRecord(record, view),
    title: oneLine(title, 200),
    /** The passage that matches, when the title is not it. */
    excerpt: best === title ? undefined : oneLine(best, 200),
  };
}

const hitLine = ({ id, kind, status, title, excerpt }: ReturnType<typeof hitOf>) =>
  `${id}  ${[status, kind].filter(Boolean).join(' ')}  ${title}${excerpt ? `\n    ${excerpt}` : ''}`;

export default defineCommand({
  input: { query: texts('Words, in any order.'), ...paging(20) },
  positionals: ['query'],
  help: 'Everything is searched, finished work included. If nothing holds every word, what holds some is listed.',
  async run(input, context) {
    const words = [...new Set(input.query.flatMap((part) => part.trim().split(/\s+/)))];
    if (words.length === 0 || words.length > MOST_WORDS)
      throw usageError(`Give from 1 to ${MOST_WORDS} words to search for.`, ['muster search --help']);
    const query = words.join(' ');
    const state = await context.read();
    const every = state.search(query, input);
    const matched = every.total > 0 || words.length === 1 ? 'every' : 'any';
    const { items, total } = matched === 'every' ? every : state.search(query, input, 'any');
    const hits = items.map((record) => hitOf(record, query, state));
    return { ...pageOf(hits, total, input, context), matched };
  },
  show: (page) =>
    (page.matched === 'any' && page.total > 0 ? 'Nothing holds every word. These hold some:\n' : '') +
    showPage(page, hitLine, 'Nothing found.'),
});
