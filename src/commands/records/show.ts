import { prefixOf } from '../../domain/kind.ts';
import { ARTIFACT } from '../../domain/records/artifacts/model.ts';
import { MILESTONE, OBJECTIVE } from '../../domain/records/goals/model.ts';
import { CONVENTION, DECISION } from '../../domain/records/guidelines/model.ts';
import { RUNBOOK, unitOfWalk, WALK } from '../../domain/records/runbooks/model.ts';
import { UNIT } from '../../domain/work/model.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Reader } from '../../ledger/reader.ts';
import { defineCommand } from '../command.ts';
import { text } from '../inputs.ts';
import { eventLines, historyFlag, historyOf } from './history.ts';
import type { Page } from './page.ts';

const unitPage = async () => (await import('../work/page.ts')).unitPage;
const guidelinePage = async () => (await import('./guidelines/page.ts')).guidelinePage;
const PAGES: Record<string, () => Promise<Page<object>>> = {
  [UNIT.prefix]: unitPage,
  [WALK.prefix]: unitPage,
  [DECISION.prefix]: guidelinePage,
  [CONVENTION.prefix]: guidelinePage,
  [OBJECTIVE.prefix]: async () => (await import('./goals/objective-page.ts')).objectivePage,
  [MILESTONE.prefix]: async () => (await import('./goals/milestone-page.ts')).milestonePage,
  [RUNBOOK.prefix]: async () => (await import('./runbooks/page.ts')).runbookPage,
  [ARTIFACT.prefix]: async () => (await import('./artifacts/view.ts')).artifactPage,
  e: async () => (await import('./plain-pages.ts')).eventPage,
};
const anyRecord = async (): Promise<Page<object>> => (await import('./plain-pages.ts')).recordPage;

function resolveAny(state: Reader, typed: string) {
  const start = typed.trim().toLowerCase();
  if (state.get(start)) return start;
  const starts = start.includes('-') ? [start] : Object.keys(PAGES).map((prefix) => `${prefix}-${start}`);
  const found = starts.filter((one) => one === start || prefixOf(one) !== WALK.prefix);
  const [id, ...others] = found.flatMap((one) => state.idsStartingWith(one, 6));
  if (!id)
    throw new Refusal('not-found', `There is no record or event ${typed}.`, ['muster search <words>', 'muster log']);
  if (others.length === 0) return id;
  throw new Refusal('ambiguous-id', `${typed} could be ${[id, ...others].join(', ')}. Type more of it.`, [
    `muster show ${id}`,
  ]);
}

// The words for a page are made with its data, since only then is its kind known; `--json` leaves symbols out.
const TEXT = Symbol('text');

export default defineCommand({
  input: { id: text('Any record or event: its id, or a unique beginning of it.'), history: historyFlag },
  positionals: ['id'],
  async run(input, context) {
    const state = await context.read();
    const id = resolveAny(state, input.id);
    const page = await (PAGES[prefixOf(id)] ?? anyRecord)();
    const data = await page.read(prefixOf(id) === WALK.prefix ? unitOfWalk(id) : id, state);
    const history = input.history ? await historyOf(state.entry(id)?.event.subject ?? id, state) : undefined;
    return { ...data, history, [TEXT]: page.show(data) };
  },
  show: (data) => [data[TEXT], ...eventLines('History', data.history)].join('\n'),
});
