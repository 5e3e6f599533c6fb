import { type Kind, resolveId } from '../../domain/kind.ts';
import type { Reader, Page as Slice } from '../../ledger/reader.ts';
import type { LedgerRecord } from '../../ledger/rules.ts';
import { defineCommand } from '../command.ts';
import { paging } from '../paging.ts';
import { idOf } from './change.ts';

/** One record in full. `slice` says which of the records under it to list. */
export interface Page<Data extends object> {
  read(id: string, state: Reader, slice?: Slice): Data | Promise<Data>;
  show(data: Data): string;
}

export const definePage = <Data extends object>(page: Page<Data>) => page;

export const FIRST_ROWS: Slice = { limit: 50 };

/** A list on a page, with the command for its next part. */
export function partOf<Item>(items: Item[], total: number, { limit, offset = 0 }: Slice, command: string) {
  const next = offset + items.length;
  const size = limit === FIRST_ROWS.limit ? '' : ` --limit ${limit}`;
  return { items, total, more: items.length > 0 && next < total ? `${command}${size} --offset ${next}` : undefined };
}

/** "Name: fact" for each fact that there is. */
export const factLines = (facts: Record<string, string | number | false | undefined>) =>
  Object.entries(facts).flatMap(([name, fact]) => (fact ? `${name}: ${fact}` : []));

export const showCommand = <Data extends object>(kind: Kind<LedgerRecord>, page: Page<Data>) =>
  defineCommand({
    input: { id: idOf(kind), ...paging(FIRST_ROWS.limit) },
    positionals: ['id'],
    async run(input, context) {
      const state = await context.read();
      return page.read(resolveId(state, kind, input.id), state, input);
    },
    show: page.show,
  });
