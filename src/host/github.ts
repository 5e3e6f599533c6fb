import * as v from 'valibot';
import { maskCredentials } from '../kernel/credentials.ts';
import { Refusal } from '../kernel/refusal.ts';
import { oneLine } from '../kernel/text.ts';
import { type Remote, remotesOf } from './git/remotes.ts';
import { askGit, gitEnvironment } from './git/run.ts';
import { capture } from './process/capture.ts';

const TIMEOUT_MS = 2 * 60_000;
const EXIT_NO_LOGIN = 4;
const EXIT_NOT_FOUND = 127;
const PLAIN = {
  GH_PROMPT_DISABLED: '1',
  GH_NO_UPDATE_NOTIFIER: '1',
  GH_FORCE_TTY: undefined,
  CLICOLOR_FORCE: undefined,
};

const UPDATE =
  'mutation PullRequestUpdate($input: UpdatePullRequestInput!) { updatePullRequest(input: $input) { __typename } }';

const commit = v.pipe(v.string(), v.hexadecimal());
const pullRequest = v.object({
  id: v.string(),
  number: v.number(),
  url: v.pipe(v.string(), v.url()),
  state: v.picklist(['OPEN', 'MERGED', 'CLOSED']),
  body: v.string(),
  headRefOid: commit,
  mergeCommit: v.nullish(v.object({ oid: commit })),
  isCrossRepository: v.boolean(),
});
export type PullRequest = v.InferOutput<typeof pullRequest>;

/** Left to itself, gh prefers a remote named upstream and is misled by `insteadOf`; but only then does it follow ssh aliases. */
async function repositoryFlag({ repository, name }: Remote) {
  const [names, written, effective] = await Promise.all([
    remotesOf(repository),
    askGit(repository, ['config', '--get', `remote.${name}.url`]),
    askGit(repository, ['remote', 'get-url', '--', name]),
  ]);
  const [, host, path] =
    /^(?:\w+:\/\/)?(?:[^@/]+@)?([^:/]+)(?::\d+)?[:/]([^/]+\/[^/\s]+)\/?\s*$/.exec(written ?? '') ?? [];
  return host && path && (names.length > 1 || written !== effective)
    ? [`--repo=${host}/${path.replace(/\.git$/, '')}`]
    : [];
}

/** The pull requests of a remote, through `gh` and its login. */
export async function gitHubAt(remote: Remote) {
  const { repository } = remote;
  const where = await repositoryFlag(remote);

  async function gh(args: string[], input?: string) {
    const env = gitEnvironment(repository, { env: PLAIN });
    const options = { cwd: repository.root, env, input, timeoutMs: TIMEOUT_MS };
    const { exitCode, stdout, stderr } = await capture('gh', args, options);
    if (exitCode === 0) return stdout;
    if (exitCode === EXIT_NOT_FOUND)
      throw new Refusal('missing-creds', "Pull requests are opened with GitHub's gh, which is not installed.", [
        `${process.platform === 'darwin' ? 'brew install gh' : 'sudo apt-get install gh'} && gh auth login`,
      ]);
    const words = oneLine(maskCredentials(stderr), 500);
    if (exitCode === EXIT_NO_LOGIN || /HTTP 401|gh auth login/.test(stderr))
      throw new Refusal('missing-creds', `gh has no working login for the remote ${remote.name}: ${words}`, [
        'gh auth login',
      ]);
    throw new Refusal('github-failed', `gh ${args.slice(0, 2).join(' ')} failed: ${words}`, ['gh auth status']);
  }

  return {
    /** The newest pull request from a branch of this repository, in any state. */
    async find(branch: string) {
      const fields = Object.keys(pullRequest.entries).join();
      const listed = await gh(['pr', 'list', ...where, `--head=${branch}`, '--state=all', `--json=${fields}`]);
      const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), v.array(pullRequest)), listed);
      if (!parsed.success)
        throw new Refusal('github-failed', `gh pr list gave an answer that cannot be read: ${oneLine(listed)}`, [
          'gh --version',
        ]);
      return parsed.output.filter(({ isCrossRepository }) => !isCrossRepository).sort((a, b) => b.number - a.number)[0];
    },
    create: ({ branch, base, title, body }: Record<'branch' | 'base' | 'title' | 'body', string>) =>
      gh(['pr', 'create', ...where, `--head=${branch}`, `--base=${base}`, `--title=${title}`, '--body-file=-'], body),
    /** Not `gh pr edit`, which also reads projects and teams, and so needs more of a token. */
    describe: ({ id, url }: PullRequest, body: string) =>
      gh(
        ['api', 'graphql', `--hostname=${new URL(url).host}`, '--input=-'],
        JSON.stringify({ query: UPDATE, variables: { input: { pullRequestId: id, body } } }),
      ),
  };
}
