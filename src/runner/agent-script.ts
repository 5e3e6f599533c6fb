import { existsSync } from 'node:fs';
import { isAbsolute, join, normalize } from 'node:path';
import type { Profile } from '../agents/types.ts';
import { CONFIG_FILE } from '../host/config/load.ts';
import { readBlob } from '../host/git/objects.ts';
import { isGlob } from '../host/git/paths.ts';
import { Refusal } from '../kernel/refusal.ts';
import { shellWord } from '../kernel/text.ts';
import type { Site } from '../site/site.ts';

const INTERPRETED = /^\s*(?:(?:ba|z|da)?sh|node|python[\d.]*|ruby|perl)\s+([\w.][\w./+@-]*)(?:\s|$)/;
const DIRECT = /^\s*([\w.+@-]+\/[\w./+@-]+)(?:\s|$)/;

/**
 * Refuses an agent whose script is in the owner's checkout and will be in no worktree, since every unit would use up its
 * attempts on that. Ignored files are not among `uncommitted`, and pass: setup may make them.
 */
export async function requireScript(site: Site, { agent }: Profile, commit: string, uncommitted: string[]) {
  if (typeof agent === 'string') return;
  const command = 'acp' in agent ? agent.acp : agent.command;
  const [, typed] = INTERPRETED.exec(command) ?? DIRECT.exec(command) ?? [];
  const { repository, location } = site.context;
  if (!typed || isAbsolute(typed)) return;
  const script = normalize(typed);
  const whole = join(location.here.root, script);
  if (!existsSync(whole)) return;
  const refusal = (why: string, hint: string) =>
    new Refusal('agent-missing', `The agent runs in a worktree, where ${typed} will be missing: ${why}`, [hint]);
  if (script.startsWith('../'))
    throw refusal(`name it as ${whole}.`, `\${EDITOR:-vi} ${shellWord(join(repository.root, CONFIG_FILE))}`);

  const covers = (path: string) => script === path || script.startsWith(path.replace(/\/?$/, '/'));
  const mayBeCopied = site.config.copy.some((pattern) => isGlob(pattern) || covers(normalize(pattern)));
  if (uncommitted.some(covers) && !mayBeCopied && (await readBlob(repository, commit, script)) === undefined)
    throw refusal(
      'it is not committed.',
      `git add ${shellWord(whole)} && git commit -m "Add the agent" ${shellWord(whole)}`,
    );
}
