import * as v from 'valibot';
import type { Context } from '../project/context.ts';
import { whole } from './inputs.ts';

export const paging = (limit = 50) => ({
  limit: v.optional(whole('How many to list.', 1, 1_000_000), limit),
  offset: v.optional(whole('How many to pass over first.', 0, 1e9), 0),
});

export interface Listed<Item> {
  items: Item[];
  total: number;
  /** The command for the next page. */
  more?: string;
}

export function pageOf<Item>(
  items: Item[],
  total: number,
  { offset }: { offset: number },
  context: Context,
): Listed<Item> {
  const next = offset + items.length;
  return { items, total, ...(next < total && items.length > 0 && { more: context.commandLine({ offset: next }) }) };
}

export function showPage<Item>({ items, total, more }: Listed<Item>, line: (item: Item) => string, whenEmpty: string) {
  if (items.length === 0) return total > 0 ? `There are only ${total}.` : whenEmpty;
  return [...items.map(line), ...(more ? [`${items.length} of ${total}. Next: ${more}`] : [])].join('\n');
}
