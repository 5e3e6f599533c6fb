import { count, indent, oneLine } from '../../kernel/text.ts';
import type { Rechecked } from './recheck.ts';

export function showRecheck({ units }: { units: Rechecked[] }) {
  if (units.length === 0) return 'No unit has been delivered, so nothing was rechecked.';
  const having = (wanted: Rechecked['status']) => units.filter(({ status }) => status === wanted).length;
  const blocks = units
    .filter(({ agrees }) => !agrees)
    .map(({ id, status, outcome, problems }) => {
      const lines = problems.flatMap(({ message, output }) => [
        message,
        ...(output ? [indent(output.trimEnd(), '  | ')] : []),
      ]);
      return `${id}  ${status}  ${oneLine(outcome)}\n${indent(lines.join('\n'), '    ')}`;
    });
  const noted = new Map<string, string[]>();
  for (const { id, notes } of units) for (const note of notes) noted.get(note)?.push(id) ?? noted.set(note, [id]);
  return [
    ...blocks,
    ...[...noted].map(([note, [id, ...more]]) => `${id}${more.length > 0 ? ` and ${more.length} more` : ''}: ${note}`),
    `Rechecked ${count(units.length, 'unit')}: ${having('agrees')} agree, ${having('disagrees')} disagree, ${having('unavailable')} unavailable.`,
  ].join('\n');
}
