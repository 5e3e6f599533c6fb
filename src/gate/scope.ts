import type { Exemption } from '../domain/proof/finding.ts';
import type { ChangedFile } from './change.ts';
import type { Sitting } from './sitting.ts';
import { listed } from './wording.ts';

/** What a unit changed, and what it was allowed to. */
export interface Scope {
  change: ChangedFile[];
  mayChange(path: string): boolean;
}

/** Of the paths that a step objects to, records those under may-change as exemptions, and returns the rest. */
export function unlessExempt({ exemptions }: Sitting, step: Exemption['step'], { mayChange }: Scope, paths: string[]) {
  exemptions.push(...paths.filter(mayChange).map((path) => ({ path, step })));
  return [...new Set(paths.filter((path) => !mayChange(path)))];
}

/** The remedy, advice and paths of a finding that the owner can lift. */
export const exemptable = (advice: string, paths: string[]) => ({
  remedy: 'exemptable' as const,
  advice: `${advice} If the criteria need the change, say why: the owner can put ${listed(paths)} under may-change.`,
  paths,
});
