import { printable } from '../../../kernel/text.ts';
import { estimateTokens, withinTokens } from '../../../kernel/tokens.ts';
import { type FilledSection, type Row, rowLine, type Scope, type Section, sectionText } from './section.ts';

const TEXT_TOKENS = 60;
const CHEAPEST_ROW = 20;
// A row costs this much more as JSON.
const ROW_OVERHEAD = 4;

type Facts = Pick<Scope, 'state' | 'isAbandoned'>;

function open(sections: Section[], facts: Facts, limit: number, textTokens: number) {
  const clip = (text: string, part = 1) => withinTokens(printable(text), Math.round(textTokens * part));
  return sections
    .map((section) => ({ section, total: section.total(facts.state), items: [] as Row[], spent: 0 }))
    .filter(({ total }) => total > 0)
    .map((part) => ({ ...part, rows: part.section.rows({ ...facts, limit, clip })[Symbol.iterator]() }));
}

const filled = ({ section, items, total }: ReturnType<typeof open>[number]): FilledSection => ({
  name: section.name,
  title: section.title,
  items,
  total,
  ...(items.length < total && { more: section.more }),
});

/** The next row always goes to the section that has had least of its share, so what one leaves flows to the others. */
export function fitToBudget(sections: Section[], facts: Facts, budget: number) {
  const textTokens = Math.min(TEXT_TOKENS, Math.max(10, budget / 50));
  const parts = open(sections, facts, Math.ceil(budget / CHEAPEST_ROW), textTokens);
  const afterHeadings = () => budget - estimateTokens(parts.map((part) => `${sectionText(filled(part))}\n\n`).join(''));
  while (parts.length > 0 && afterHeadings() < 0) parts.pop();
  let room = afterHeadings();
  const hungry = [...parts];
  for (let part = hungry.shift(); part; part = hungry.shift()) {
    const { value: row, done } = part.rows.next();
    const price = done ? Infinity : estimateTokens(rowLine(row)) + ROW_OVERHEAD;
    if (price > room) continue;
    part.items.push(row);
    part.spent += price;
    room -= price;
    hungry.push(part);
    hungry.sort((a, b) => a.spent / a.section.share - b.spent / b.section.share);
  }
  return parts.map(filled);
}

export function fitToRows(sections: Section[], facts: Facts, limit: number) {
  const parts = open(sections, facts, limit, TEXT_TOKENS);
  for (const { items, rows } of parts)
    for (let next = rows.next(); !next.done && items.length < limit; next = rows.next()) items.push(next.value);
  return parts.map(filled);
}
