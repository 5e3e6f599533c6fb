import type { View } from '../../ledger/rules.ts';
import { levelOf } from '../owner/trust/model.ts';
import { isEnrolledMachine, isFromEnrolled, isSinceRecovery, projectOf } from '../project/model.ts';
import type { Unit } from '../work/model.ts';

/** It leans on exemptions for the harness or most of the tests, and no owner has signed them. */
const needsOwnersEyes = ({ proof, mayChange, allowed }: Unit, approvedAhead: boolean) =>
  !!proof?.sweeping && !(approvedAhead || mayChange.every((glob) => allowed.includes(glob)));

/** Whether a proven unit may go to its base without asking again. */
export function mayDeliver(unit: Unit, view: View) {
  const { proof, approval, builder } = unit;
  if (!proof || !unit.provenOrder || (unit.withdrawn && !approval)) return false;
  const project = projectOf(view);
  const approved =
    approval?.terms === proof.terms && approval.base === unit.base && isSinceRecovery(project, approval.order);
  if (approved && approval.commit === proof.commit) return true;
  // Nobody has looked at this patch, so its proof must come from a machine that the owner vouches for.
  if (!isFromEnrolled(project, proof)) return false;
  const ahead = approved && !approval.commit && approval.config === proof.config;
  // A yes given ahead at `go` covers terms that a planner wrote and the owner never read.
  if (ahead) return !needsOwnersEyes(unit, !unit.brief);
  const trusted = !!builder && isEnrolledMachine(project, builder.machine) && levelOf(view, builder) === 'execute';
  // Once the owner has said no to a unit, they see it again.
  return trusted && !unit.rejected && !needsOwnersEyes(unit, false);
}
