import * as v from 'valibot';
import { Refusal } from '../../kernel/refusal.ts';
import { oneLine } from '../../kernel/text.ts';
import { defineChange } from '../define.ts';
import { prose } from '../fields.ts';
import { type Kind, type Stamp, stampOf } from '../kind.ts';

export interface Retirable {
  id: string;
  retired?: Stamp & { why: string };
}

export function requireNotRetired({ id, retired }: Retirable) {
  if (retired) throw new Refusal('closed', `${id} is retired.`, [`muster undo ${retired.event}`]);
}

export const defineRetirement = <Shape extends Retirable>(kind: Kind<Shape>) =>
  defineChange({
    type: `${kind.noun}.retired`,
    on: kind,
    data: v.object({ why: prose }),
    check: requireNotRetired,
    evolve: (record, { why }, event) => ({ ...record, retired: { ...stampOf(event), why } }),
    says: ({ why }) => `retired it: ${oneLine(why)}`,
  });
