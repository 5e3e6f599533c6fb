import type { View } from '../../ledger/rules.ts';
import { isEnrolledMachine, projectOf } from '../project/model.ts';
import type { Unit } from '../work/model.ts';

/** It leans on exemptions for the harness or most of the tests, and no owner has signed them. */
const needsOwnersEyes = ({ proof, mayChange, allowed }: Unit, approvedAhead: boolean) =>
  !!proof?.sweeping && !(approvedAhead || mayChange.every((glob) => allowed.includes(glob)));

/** Whether a proven unit may go to its base without asking again. */
export function mayDeliver(unit: Unit, view: View) {
  const { proof, approval } = unit;
  if (!proof || !unit.provenOrder || (unit.withdrawn && !approval)) return false;
  const approved = approval?.terms === proof.terms && approval.base === unit.base;
  if (approved && approval.commit) return approval.commit === proof.commit;
  // Nobody has looked at this patch, so its proof must come from a machine that the owner vouches for.
  if (!isEnrolledMachine(projectOf(view), proof.machine)) return false;
  const ahead = approved && approval.config === proof.config;
  // A yes given ahead at `go` covers terms that a planner wrote and the owner never read.
  return ahead && !needsOwnersEyes(unit, !unit.brief);
}
