import type { Finding } from '../domain/proof/finding.ts';
import { oneLine } from '../kernel/text.ts';
import { type ChangedFile, pathsOf } from './change.ts';
import { findLeaks } from './leaks.ts';
import { blockedCommands } from './shell/blocked.ts';
import type { Sitting } from './sitting.ts';
import { matcher } from './test-files.ts';
import type { Candidate } from './types.ts';
import { listed } from './wording.ts';

const isBuiltInBlocked = (path: string) => path === 'muster.yaml' || /(?:^|\/)\.env(?!\.example$)[^/]*$/.test(path);

/** Markers inside a fenced block of a document are an example of a conflict, and so are those in a fixture. */
function conflictsIn(path: string, text: string) {
  const prose = /\.mdx?$/.test(path) ? text.replace(/^(```|~~~).*?^\1/gms, '') : text;
  return Math.min(prose.match(/^<{7} /gm)?.length ?? 0, prose.match(/^>{7} /gm)?.length ?? 0);
}

export async function judgePolicy(
  { config, repository }: Sitting,
  { base, commit }: Candidate,
  change: ChangedFile[],
  agentCommands: string[],
) {
  const findings: Finding[] = [];
  const refuse = (remedy: Finding['remedy'], code: string, message: string, advice: string, paths?: string[]) =>
    findings.push({ step: 'policy', code, remedy, message, advice, ...(paths && { paths }) });

  const commands = blockedCommands(agentCommands, config.policy.blocked_commands);
  if (commands.length > 0) {
    const message = `The agent ran a blocked command: ${listed(commands.map((one) => `\`${oneLine(one)}\``))}.`;
    refuse('safety', 'blocked-command', message, 'Look at what it did before anyone works on this unit again.');
  }

  // As in .gitignore, a pattern without a slash holds in every folder.
  const isOwnersBlocked = matcher(
    config.policy.blocked_paths.map((glob) => (/\/.|^!/.test(glob) ? glob : `**/${glob}`)),
  );
  const blocked = pathsOf(change).filter((path) => isBuiltInBlocked(path) || isOwnersBlocked(path));
  if (blocked.length > 0) {
    const message = `The change touches a blocked path: ${listed(blocked)}.`;
    refuse('safety', 'blocked-path', message, 'Leave it as it is. Only the owner changes such a file.', blocked);
  }

  const leaks = await findLeaks(repository, base, commit, change);
  if (leaks.length > 0) {
    const message = `The change adds a credential: ${listed(leaks.map(({ path, kind }) => `${kind} in ${path}`))}.`;
    const advice = 'Read it from the environment instead, and revoke it if it is real.';
    refuse('safety', 'credential', message, advice, pathsOf(leaks));
  }

  const unresolved = change.filter(
    ({ path, before, after }) =>
      !/fixture|testdata|\.(?:snap|diff|patch)$/.test(path) && conflictsIn(path, after) > conflictsIn(path, before),
  );
  if (unresolved.length > 0) {
    const message = `Conflict markers are left in ${listed(pathsOf(unresolved))}.`;
    refuse('repair', 'conflict-markers', message, 'Resolve each conflict and remove its markers.', pathsOf(unresolved));
  }

  if (change.length === 0) {
    const advice = 'Do the work in files that git tracks. If there is nothing to do, say that the criteria are wrong.';
    refuse('repair', 'empty-diff', 'Nothing was changed, apart from any files that git ignores.', advice);
  }
  return findings;
}
