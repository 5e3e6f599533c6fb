import { Refusal } from '../kernel/refusal.ts';
import { type Draft, UNDO } from '../ledger/event.ts';
import type { Evidence } from '../ledger/rules.ts';
import type { Authority } from './define.ts';
import { find } from './kind.ts';
import { isOwner, type ProjectRecord, projectOf } from './project/model.ts';
import { definitionOf } from './topics.ts';

function authorityToUndo({ data }: Draft, evidence: Evidence): Authority {
  const target = evidence.entry(String(data.event))?.event;
  if (!target) throw new Refusal('not-found', `There is no event ${data.event}.`, ['muster log']);
  const definition = definitionOf(target.type);
  const permanent =
    target.type === UNDO
      ? 'It is an undo itself: give the first command again.'
      : (definition?.permanent ?? (definition ? undefined : 'This version of Muster does not know its type.'));
  if (!definition || permanent)
    throw new Refusal('permanent', `${data.event} cannot be undone. ${permanent}`, ['muster log']);
  const record = find(evidence, definition.on, target.subject);
  if (isOwner(projectOf(evidence), target.sig?.key) || definition.undoNeedsOwner?.(record, target.data)) return 'owner';
  if (typeof definition.authority === 'string') return definition.authority;
  // The state that decided its authority is gone, and its signer may have been replaced since: its signature tells.
  return target.sig ? (target.by === 'muster' ? 'machine' : 'owner') : 'anyone';
}

/** Whose act a draft is. Throws a Refusal for one that is nobody's. */
export function authorityOf(draft: Draft, evidence: Evidence): Authority {
  if (draft.type === UNDO) return authorityToUndo(draft, evidence);
  const definition = definitionOf(draft.type);
  if (!definition) throw new Refusal('unknown-action', `Nobody may do ${draft.type}: Muster does not know it.`);
  if (typeof definition.authority !== 'function') return definition.authority ?? 'anyone';
  return 'create' in definition
    ? definition.authority(draft.data, evidence)
    : definition.authority(find(evidence, definition.on, draft.subject), draft.data, evidence);
}

const MAY_SIGN: Record<Exclude<Authority, 'anyone'>, (project: ProjectRecord, key: string) => boolean> = {
  machine: () => true,
  owner: isOwner,
};

/**
 * The one place that says whether an act is allowed, for every surface and for replay. It goes by signatures alone:
 * what a writer calls itself counts for nothing.
 */
export function authorise(draft: Draft, evidence: Evidence, signer: (project: string) => string | undefined) {
  const authority = authorityOf(draft, evidence);
  if (authority === 'anyone') return;
  const project = projectOf(evidence);
  const key = project.identity && signer(project.identity);
  if (!key)
    throw new Refusal('not-signed', `${draft.type} counts only with the ${authority}'s signature for this project.`);
  if (!MAY_SIGN[authority](project, key))
    throw new Refusal('not-an-owner', "The key on this machine is not one of this project's owners.", [
      'muster owner enrol',
    ]);
}
