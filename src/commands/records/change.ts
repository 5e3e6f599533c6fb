import { type Kind, resolve } from '../../domain/kind.ts';
import type { Draft } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';
import type { LedgerRecord } from '../../ledger/rules.ts';
import type { Context } from '../../project/context.ts';
import { text } from '../inputs.ts';

export const idOf = ({ noun }: { noun: string }) => text(`The ${noun}: its id, or a unique beginning of it.`);

/** Writes about the record that was typed. Gives its whole id, and the state afterwards. */
export async function changeRecord<Shape extends LedgerRecord>(
  context: Context,
  kind: Kind<Shape>,
  typed: string,
  decide: (record: Shape, state: Reader) => Draft[],
) {
  let id = typed;
  const { state } = await context.write((before) => {
    const record = resolve(before, kind, typed);
    id = record.id;
    return decide(record, before);
  });
  return { id, state };
}
