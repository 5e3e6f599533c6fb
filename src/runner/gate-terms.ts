import { projectOf } from '../domain/project/model.ts';
import { gateCommandsOf } from '../domain/proof/gate-commands.ts';
import type { Receipt, SignedReceipt } from '../domain/proof/receipt.ts';
import type { Unit, Work } from '../domain/work/model.ts';
import type { Candidate, GateUnit } from '../gate/types.ts';
import { Refusal } from '../kernel/refusal.ts';
import type { View } from '../ledger/rules.ts';
import { signValue } from '../ledger/signature.ts';
import type { Context } from '../project/context.ts';
import { holdoutText } from '../project/holdouts.ts';
import { machineKey } from '../project/owner-key.ts';

/** A unit's terms for the gate, with the text of its holdouts. */
export function gateUnitOf(unit: Unit, { ledger }: Context): GateUnit {
  const commands = gateCommandsOf(unit).map((entry) => {
    const command = entry.kind === 'holdout' ? holdoutText(ledger.dir, unit, entry.command) : entry.command;
    if (command !== undefined) return { ...entry, command };
    throw new Refusal(
      'holdout-missing',
      `${entry.criterion} of ${unit.id} has a holdout whose text is not in this clone. Only the clone where it was written can gate the unit.`,
      ['muster sync'],
    );
  });
  return { id: unit.id, commands, mayChange: unit.mayChange };
}

export const candidateOf = (unit: Unit, { parent, commit }: Work, context: Context): Candidate => ({
  unit: gateUnitOf(unit, context),
  base: parent,
  commit,
});

const isSignedAlready = (receipt: Receipt): receipt is SignedReceipt => 'signature' in receipt;

/** One from a fleet keeps the signature of the machine that ran it. */
export function signReceipts(receipts: Receipt[], { session }: Context, view: View): SignedReceipt[] {
  const key = machineKey(session);
  const project = projectOf(view).identity ?? '';
  return receipts.map((receipt) =>
    isSignedAlready(receipt)
      ? receipt
      : {
          ...receipt,
          machine: key.id,
          signature: signValue(key, 'receipt', project, receipt),
        },
  );
}

/** Of the receipts for a merged tree: the suite's, and the unit's own. */
export const receiptsFor = (id: string, receipts: Receipt[]) => receipts.filter(({ unit = id }) => unit === id);
