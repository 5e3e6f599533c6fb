import { setMaxListeners } from 'node:events';
import type { Config } from '../config/schema.ts';
import { endWithThisProcess } from '../process/family.ts';
import { openSandbox } from '../sandbox/confine.ts';
import { editableSources } from './editable-installs.ts';
import { inheritedEnvironment } from './environment.ts';
import { removeFolders } from './folders.ts';
import { layoutOf, makeFolders, type WorkshopName } from './layout.ts';
import { outsideGit } from './outside-git.ts';
import { privateGitWriter } from './private-git.ts';
import type { Checkout, Protection, Workshop, Workspace } from './types.ts';
import { type Bench, openWorkspace } from './workspace.ts';

export async function openWorkshop(
  options: WorkshopName & { config: Config; protection: Protection },
): Promise<Workshop> {
  const { repository, config, protection, env = process.env } = options;
  const layout = layoutOf(options);
  const outside = await outsideGit(repository, env);
  const writeGit = await privateGitWriter(repository, outside.settings);
  const inherited = inheritedEnvironment(env, config.env);
  const editable = await editableSources(repository.root, inherited);
  if (editable.length > 0) inherited.PYTHONPATH = [inherited.PYTHONPATH || [], editable].flat().join(':');
  makeFolders(repository, layout);
  const remove = () => removeFolders(layout.home, layout.temps);
  const confine = await openSandbox({ repository, protection, settings: outside.settings, layout, env }).catch(
    async (error) => {
      await remove();
      throw error;
    },
  );
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const bench: Bench = {
    config,
    protection,
    layout,
    ownerEnv: env,
    inherited,
    outside,
    confine,
    writeGit,
    spares: { bare: [], setUp: [] },
    closing: closing.signal,
  };
  const dismissWatcher = endWithThisProcess(layout.mark);
  const live = new Set<Promise<Workspace>>();

  async function open(checkout: Checkout): Promise<Workspace> {
    closing.signal.throwIfAborted();
    const opening = openWorkspace(bench, checkout);
    live.add(opening);
    const forget = () => live.delete(opening);
    opening.catch(forget);
    const workspace = await opening;
    return { ...workspace, close: () => workspace.close().finally(forget) };
  }

  async function close() {
    closing.abort();
    await Promise.allSettled([...live].map(async (opening) => (await opening).close()));
    await remove();
    dismissWatcher();
  }
  return { repository, config, protection, open, close };
}
