import type { Reader } from '../../../ledger/reader.ts';
import type { LedgerRecord } from '../../../ledger/rules.ts';
import type { Claim } from '../../work/model.ts';

export interface Scope {
  state: Reader;
  /** No more rows than this will be taken. */
  limit: number;
  /** Someone's text on one line, cut to its fair size. A `part` below 1 asks for that much of it. */
  clip(text: string, part?: number): string;
  /** Whether the run that holds a claim is known to be gone. */
  isAbandoned(claim: Claim): boolean;
}

/** One part of `muster context` and `muster status`. With a total of 0 it is left out. */
export interface Section {
  name: string;
  title: string;
  /** Its claim on the context's budget, against the other sections'. Ready work has 3. */
  share: number;
  /** In both unless this says otherwise. */
  only?: 'context' | 'status';
  /** The command that shows all of it. */
  more: string;
  total(state: Reader): number;
  /** Most important first. Make each row only when it is asked for. */
  rows(scope: Scope): Iterable<Row>;
}

export interface Row {
  id: string;
  /** One line, to follow the id. */
  text: string;
}

export interface FilledSection extends Pick<Section, 'name' | 'title'> {
  items: Row[];
  total: number;
  /** Set when rows were cut. */
  more?: string;
}

/** The `total` and `rows` of a section that lists the records of some tags, one tag after another. */
export const fromTags = <Found extends LedgerRecord>(
  tags: string[],
  textOf: (record: Found, scope: Scope) => string,
  { reverse = false } = {},
): Pick<Section, 'total' | 'rows'> => ({
  total: (state) => tags.reduce((sum, tag) => sum + state.count(tag), 0),
  *rows(scope) {
    for (const tag of tags)
      for (const { id } of scope.state.tagged(tag, { limit: scope.limit, reverse })) {
        const record = scope.state.get<Found>(id);
        if (record) yield { id, text: textOf(record, scope) };
      }
  },
});

export const rowLine = ({ id, text }: Row) => `- ${id} ${text}`;

export const sectionText = ({ title, items, total, more }: FilledSection) =>
  [`## ${title}`, ...items.map(rowLine), ...(more ? [`${total - items.length} more: ${more}`] : [])].join('\n');
