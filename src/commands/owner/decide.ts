import { oneLine } from '../../kernel/text.ts';
import type { Reader } from '../../ledger/reader.ts';
import type { Context } from '../../project/context.ts';
import { requireOwner } from '../../project/owner-key.ts';
import { noticeReverts } from '../../runner/reverts.ts';
import type { sayYes } from '../../steering/inbox/decisions.ts';
import { itemNamed, subjectNamed, waitingUnder } from '../../steering/inbox/find.ts';
import type { Item } from '../../steering/inbox/items.ts';
import { optionalText } from '../inputs.ts';

export const shownCode = optionalText(
  'The code that Muster printed with its question. Nothing is recorded if the item has changed since.',
);

/** Whether a yes or no to this is about proven work, which is also what a unit or brief with no other item is taken for. */
export function isAboutWork(typed: string, state: Reader) {
  const kind = waitingUnder(typed, state)[0]?.kind;
  if (kind) return kind === 'delivery' || kind === 'exemption';
  return !typed.includes(':') && /^[wb]-/.test(subjectNamed(typed, state));
}

/** The owner's yes or no to items of the inbox: all of them or none. */
export async function decide(
  context: Context,
  { ids, shown, why }: { ids: string[]; shown?: string | undefined; why?: string | undefined },
  say: typeof sayYes,
) {
  // A passphrase takes time to type, so the write is held to the items as they were first read.
  const decisions = (state: Reader, first: { item: Item }[] = []) =>
    [...new Set(ids)].map((id, index) => {
      const { row, item } = itemNamed(id, state, first[index]?.item.shown ?? shown);
      return { item, ...say({ row, item, state, why }) };
    });
  let made = decisions(await context.read());
  await requireOwner(context);
  if (made.some(({ item }) => item.kind === 'widening')) await noticeReverts(context);
  await context.write((state) => {
    made = decisions(state, made);
    return made.flatMap(({ drafts }) => drafts);
  });
  return { decided: made.map(({ item: { id, kind, about }, said, next }) => ({ id, kind, about, said, next })) };
}

export const showDecided = ({ decided }: Awaited<ReturnType<typeof decide>>) =>
  decided
    .map(({ id, about, said, next }) => `${id}  ${said}: ${oneLine(about)}${next ? `\nNext: ${next}` : ''}`)
    .join('\n');
