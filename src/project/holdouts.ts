import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { holdoutsRevealed } from '../domain/delivery/events.ts';
import type { Unit } from '../domain/work/model.ts';
import { credentialIn } from '../kernel/credentials.ts';
import { sha256 } from '../kernel/digest.ts';
import { Refusal } from '../kernel/refusal.ts';
import type { Context } from './context.ts';

// Beside the log and not in it: the sandbox hides the folder, and sync does not carry it.
const holdoutFile = (stateDir: string, digest: string) => join(stateDir, 'holdouts', digest);

/** Keeps a holdout's text in this clone, and returns the digest that stands for it in the log. */
export function keepHoldout(context: Context, command: string) {
  const credential = credentialIn(command);
  if (credential)
    throw new Refusal(
      'credential',
      `That holdout holds what looks like ${credential}, and it enters the shared ledger when its unit closes.`,
    );
  const digest = sha256(command);
  const file = holdoutFile(context.ledger.dir, digest);
  if (!existsSync(file)) context.ifRefused.push(() => rmSync(file, { force: true }));
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, command, { flush: true });
  return digest;
}

export function holdoutText(stateDir: string, unit: Unit, digest: string) {
  const file = holdoutFile(stateDir, digest);
  const text = unit.revealed?.[digest] ?? (existsSync(file) ? readFileSync(file, 'utf8') : undefined);
  return text !== undefined && sha256(text) === digest ? text : undefined;
}

/** What to record along with the event that closes a unit. */
export function revealHoldouts(stateDir: string, unit: Unit) {
  const holdouts = unit.criteria
    .flatMap(({ commands }) => commands)
    .flatMap(({ kind, command }) => (kind === 'holdout' ? (holdoutText(stateDir, unit, command) ?? []) : []));
  return holdouts.length > 0 ? [holdoutsRevealed(unit.id, { holdouts })] : [];
}
