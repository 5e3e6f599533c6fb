import { sha256 } from '../../kernel/digest.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { openProjects } from '../../project/known-projects.ts';
import type { Session } from '../../project/session.ts';

const roots = new Map<string, string>();

/** The project that the dashboard was started in, and those registered on this machine. Any other is refused. */
export async function projectsFor({ env, cwd }: Session, wanted: string | undefined) {
  const all = (await openProjects(env, cwd))
    .filter(({ project }) => project.status !== 'gone')
    .map(({ project, state }) => ({ project: { ...project, id: sha256(project.root).slice(0, 10) }, state }));
  for (const { project } of all) roots.set(project.id, project.root);
  const chosen = all.find(({ project }) => (wanted ? project.id === wanted : project.root === cwd));
  if (!chosen) throw new Refusal('unknown-project', 'This machine has no such project.', ['muster projects']);
  return { ...chosen, projects: all.map(({ project }) => project) };
}

/** Opens no ledger, unless the project is new to this process. */
export const rootOf = async (session: Session, wanted: string | undefined) =>
  wanted ? (roots.get(wanted) ?? (await projectsFor(session, wanted)).project.root) : session.cwd;
