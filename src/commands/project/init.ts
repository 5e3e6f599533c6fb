import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { detectAgent } from '../../agents/detect.ts';
import { projectStarted } from '../../domain/project/events.ts';
import { hasOwner, isOwner, PROJECT, projectOf } from '../../domain/project/model.ts';
import { detectCommands } from '../../host/config/detect.ts';
import { CONFIG_FILE } from '../../host/config/load.ts';
import { configText, SCHEMA_PATH } from '../../host/config/template.ts';
import { branchOf } from '../../host/git/checkout.ts';
import { resolveCommit } from '../../host/git/objects.ts';
import { askGit } from '../../host/git/run.ts';
import type { Repository } from '../../host/git/types.ts';
import { randomId } from '../../kernel/ids.ts';
import { logDir } from '../../ledger/files.ts';
import type { Context } from '../../project/context.ts';
import { registerProject } from '../../project/known-projects.ts';
import { enrolments, openOwnerKey } from '../../project/owner-key.ts';
import { joinRemoteLedger } from '../../sync/sync.ts';
import { defineCommand } from '../command.ts';
import { flag } from '../inputs.ts';

async function writeConfig({ repository, session }: Context, mayAsk: boolean) {
  const found = { agent: await detectAgent(session.env), ...detectCommands(repository.root) };
  if (!found.suite && mayAsk)
    found.suite = (
      await session.prompter?.ask('Which command runs your tests? (Enter if there are none yet) ')
    )?.trim();
  writeFileSync(join(repository.root, CONFIG_FILE), configText(found));
}

/** The remote's default branch if it is here too, since `init` may be run on any branch. */
async function baseBranch(repository: Repository) {
  const head = await askGit(repository, ['symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD']);
  const remote = head?.trim().replace('refs/remotes/origin/', '');
  return remote && (await resolveCommit(repository, `refs/heads/${remote}`)) ? remote : branchOf(repository);
}

async function startLedger(context: Context) {
  const { repository, location } = context;
  const isStarted = async () => existsSync(logDir(location.stateDir)) && !!projectOf(await context.read()).identity;
  if (await isStarted()) return 'kept';
  const remote = await joinRemoteLedger(context);
  if (await isStarted()) return remote === 'joined' ? 'joined' : 'kept';
  if (remote === 'unreachable')
    context.session.say(
      'The remote did not answer. If it has a ledger already, run "muster sync" before any work is proved here.',
    );
  mkdirSync(logDir(location.stateDir), { recursive: true });
  const start = { identity: randomId('p', 20), name: basename(repository.root), base: await baseBranch(repository) };
  const { events } = await context.write((state) =>
    projectOf(state).identity ? [] : [projectStarted(PROJECT.prefix, start)],
  );
  return events.length > 0 ? 'started' : 'kept';
}

async function enrolOwner(context: Context) {
  const project = projectOf(await context.read());
  if (context.session.writer.by !== 'person') return hasOwner(project) ? 'enrolled' : 'later';
  const key = await openOwnerKey(context);
  if (hasOwner(project) && !isOwner(project, key.id)) return 'someone-else';
  await context.write((state) => enrolments(projectOf(state), key, context.session));
  return 'enrolled';
}

const OWNER = {
  enrolled: 'enrolled',
  later: 'whoever first approves something at a terminal',
  'someone-else': 'someone else; "muster owner enrol" shows how they can add you',
};

export default defineCommand({
  input: { yes: flag('Ask nothing.') },
  short: { y: 'yes' },
  quiet: true,
  async run({ yes }, context) {
    const { repository, location } = context;
    const kept = existsSync(join(repository.root, CONFIG_FILE));
    await context.config();
    const ledger = await startLedger(context);
    registerProject(context.session.env, repository.root);
    if (!kept) await writeConfig(context, !yes);
    copyFileSync(join(import.meta.dirname, basename(SCHEMA_PATH)), join(location.stateDir, basename(SCHEMA_PATH)));
    const owner: keyof typeof OWNER = await enrolOwner(context);
    const { agent, roles, setup, suite } = await context.config();
    const hasCommits = !!(await resolveCommit(repository, 'HEAD'));
    return {
      root: repository.root,
      config: kept ? 'kept' : 'written',
      ledger,
      owner,
      agent: agent ?? roles.worker,
      setup,
      suite,
      hasCommits,
    };
  },
  show: ({ root, config, ledger, owner, agent, setup, suite, hasCommits }) =>
    [
      `Muster is set up in ${root}: ${CONFIG_FILE} ${config}, ledger ${ledger}.`,
      `  agent  ${typeof agent === 'object' ? Object.values(agent)[0] : (agent ?? `none found; install one and name it in ${CONFIG_FILE}`)}`,
      `  setup  ${setup ?? 'none'}`,
      `  suite  ${suite ?? `none; without one in ${CONFIG_FILE}, nothing guards what already works`}`,
      `  owner  ${OWNER[owner]}`,
      hasCommits ? 'Next: muster go "<what you want>"' : 'Next: git add -A && git commit -m "First commit"',
    ].join('\n'),
});
