import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { git, scratchDir } from './scratch.ts';

const TOKEN = 'made-up';
const ADDRESS = 'http://github.localhost/acme/shop';

/**
 * GitHub as far as `gh pr` needs it: a bare repository, and a GraphQL endpoint on loopback. gh speaks plain HTTP to the
 * host github.localhost, and every request of its goes to this server as its proxy.
 */
export async function standInGitHub() {
  const bare = join(scratchDir(), 'shop.git');
  git(dirname(bare), 'init', '-q', '--bare', '-b', 'main', bare);
  const requests: any[] = [];
  /** Each is called in place of the answer to a query that it names; it may call `answer` itself. */
  const faults: Record<string, (answer: () => object) => object | Promise<object>> = {};

  const tipOf = (request: any) => git(bare, 'rev-parse', `refs/heads/${request.headRefName}`);
  const viewOf = (request: any) => ({ ...request, headRefOid: request.headRefOid ?? tipOf(request) });

  function answerTo(name: string, { input, ...variables }: any) {
    if (name === 'PullRequestCreate') {
      const number = requests.length + 1;
      const url = `${ADDRESS}/pull/${number}`;
      requests.push({ ...input, id: `PR_${number}`, number, url, state: 'OPEN', isCrossRepository: false });
      return { data: { createPullRequest: { pullRequest: { id: `PR_${number}`, url } } } };
    }
    if (name === 'PullRequestUpdate') {
      requests.find(({ id }) => id === input.pullRequestId).body = input.body;
      return { data: { updatePullRequest: { __typename: 'UpdatePullRequestPayload' } } };
    }
    const branch = variables.headBranch ?? variables.headRefName;
    const nodes = requests.filter(({ headRefName }) => headRefName === branch).map(viewOf);
    const numbered = requests.find(({ number }) => number === variables.pr_number);
    const repository = {
      ...{ id: 'R_1', name: 'shop', owner: { login: 'acme' }, viewerPermission: 'WRITE' },
      defaultBranchRef: { name: 'main' },
      pullRequests: { totalCount: nodes.length, nodes, pageInfo: { hasNextPage: false } },
      pullRequest: numbered && viewOf(numbered),
    };
    return { data: { repository } };
  }

  const server = createServer(async (request, response) => {
    const { query = '', variables = {} } = JSON.parse((await text(request)) || '{}');
    const name = /^\s*(?:query|mutation) (\w+)/.exec(query)?.[1] ?? '';
    const known = request.headers.authorization === `token ${TOKEN}`;
    const answer = () => answerTo(name, variables);
    const body = known ? await (faults[name]?.(answer) ?? answer()) : { message: 'Bad credentials' };
    response.writeHead(known ? 200 : 401, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const proxy = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  /** Someone else's clone. */
  function clone() {
    const dir = scratchDir();
    git(dir, 'clone', '-q', '-c', 'user.name=Maintainer', '-c', 'user.email=maintainer@example.com', bare, '.');
    return dir;
  }

  return {
    bare,
    requests,
    faults,
    clone,
    env: { GH_HOST: 'github.localhost', GH_TOKEN: TOKEN, GH_TELEMETRY: '0', HTTP_PROXY: proxy, HTTPS_PROXY: proxy },
    /** Makes it the origin of a repository. */
    attach(root: string) {
      git(root, 'remote', 'add', 'origin', `${ADDRESS}.git`);
      git(root, 'config', `url.${bare}.insteadOf`, `${ADDRESS}.git`);
      git(root, 'push', '-q', '-u', 'origin', 'main');
    },
    /** As the buttons on a pull request's page do, with the branch deleted afterwards. */
    merge(request: any, how: 'merge' | 'squash' | 'rebase') {
      const [dir, tip] = [clone(), tipOf(request)];
      if (how === 'rebase') git(dir, 'cherry-pick', `main..${tip}`);
      else git(dir, 'merge', '--no-commit', how === 'squash' ? '--squash' : '--no-ff', tip);
      git(
        dir,
        'commit',
        '-q',
        ...(how === 'rebase' ? ['--amend', '-CHEAD', '--date=2001-01-01'] : ['-m', request.title]),
      );
      git(dir, 'push', '-q', 'origin', 'main', `${tip}:refs/pull/${request.number}/head`, `:${request.headRefName}`);
      Object.assign(request, { state: 'MERGED', headRefOid: tip, mergeCommit: { oid: git(dir, 'rev-parse', 'HEAD') } });
    },
  };
}
