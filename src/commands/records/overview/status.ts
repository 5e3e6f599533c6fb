import * as v from 'valibot';
import { projectOf } from '../../../domain/project/model.ts';
import { fitToRows } from '../../../domain/records/overview/fit.ts';
import type { FilledSection, Section } from '../../../domain/records/overview/section.ts';
import { sectionsOf } from '../../../domain/records/overview/sections.ts';
import { STATUSES, UNITS, WAITING } from '../../../domain/work/model.ts';
import type { Reader } from '../../../ledger/reader.ts';
import { defineCommand } from '../../command.ts';
import { whole } from '../../inputs.ts';
import { factsOf } from './facts.ts';

async function clashSection(state: Reader, limit: number): Promise<Section[]> {
  const ids = state.clashes();
  if (ids.length === 0) return [];
  const { eventLine, eventView } = await import('../../project/event-view.ts');
  const rows = ids
    .slice(0, limit)
    .flatMap((id) => state.entry(id) ?? [])
    .map((entry) => ({ id: entry.event.subject, text: eventLine(eventView(entry, state), { subject: false }) }));
  const title = 'Clashes between clones';
  return [
    { name: 'clashes', title, share: 1, more: 'muster log --clashes', total: () => ids.length, rows: () => rows },
  ];
}

const sectionText = ({ title, items, total, more }: FilledSection) =>
  [
    total > 1 ? `${title} (${total})` : title,
    ...items.map(({ id, text }) => `  ${id}  ${text.replaceAll(' | ', '\n      ')}`),
    ...(more ? [`  ${total - items.length} more: ${more}`] : []),
  ].join('\n');

export default defineCommand({
  input: { limit: v.optional(whole('How many rows to show of each section.', 1, 1000), 8) },
  async run({ limit }, context) {
    const facts = await factsOf(context);
    const { state } = facts;
    return {
      project: projectOf(state).name,
      counts: Object.fromEntries(STATUSES.map((status) => [status, state.count(UNITS.withStatus(status))])),
      ready: state.count(UNITS.ready),
      waiting: state.count(WAITING),
      sections: fitToRows([...sectionsOf('status'), ...(await clashSection(state, limit))], facts, limit),
    };
  },
  show({ project, counts, sections }) {
    const tally = Object.entries(counts).flatMap(([status, n]) => (n > 0 ? `${n} ${status}` : []));
    const heading = `${project}: ${tally.join(', ') || (sections.length > 0 ? 'no units yet' : 'no work yet. To begin: muster go "<what you want>"')}`;
    return [heading, ...sections.map(sectionText)].join('\n\n');
  },
});
