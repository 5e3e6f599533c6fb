import type { Reader } from '../../ledger/reader.ts';
import type { LedgerRecord } from '../../ledger/rules.ts';
import { defineCommand } from '../command.ts';
import { flag } from '../inputs.ts';
import { pageOf, paging, showPage } from '../paging.ts';

interface Listable<Shape, Item> {
  noun: string;
  tags: { all: string; kept: string };
  reverse?: boolean;
  view(record: Shape, state: Reader): Item;
  line(item: Item): string;
}

export const listCommand = <Shape extends LedgerRecord, Item>({
  noun,
  tags,
  reverse,
  view,
  line,
}: Listable<Shape, Item>) =>
  defineCommand({
    input: { all: flag('Also those that no longer apply.'), ...paging() },
    async run(input, context) {
      const state = await context.read();
      const tag = input.all ? tags.all : tags.kept;
      const items = state.list<Shape>(tag, { ...input, reverse }).map((record) => view(record, state));
      return pageOf(items, state.count(tag), input, context);
    },
    show: (page) => showPage(page, line, `No ${noun}s. To add one: muster ${noun} add --help`),
  });
