import { pullRequestOpened } from '../../domain/delivery/events.ts';
import type { Unit } from '../../domain/work/model.ts';
import type { PullRequest } from '../../host/github.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Context } from '../../project/context.ts';
import { bodyOf, titleOf } from './description.ts';
import type { Upstream } from './upstream.ts';

/** Gives a pushed branch its pull request, or brings the one it has up to date. `units` are all that the branch holds. */
export async function announce(
  context: Context,
  { github, base }: Upstream,
  { branch, units, known }: { branch: string; units: Unit[]; known: PullRequest | undefined },
) {
  const state = await context.read();
  const body = bodyOf(units, state, known?.body);
  if (known && known.body !== body) await github.describe(known, body);
  // gh can open it and fail even so, so only GitHub's own list says whether it did.
  const failure = known
    ? undefined
    : await github.create({ branch, base, title: titleOf(units, state), body }).then(
        () => new Refusal('github-failed', `GitHub lists no pull request for ${branch} yet.`, ['muster run']),
        (error) => error,
      );
  const request = known ?? (await github.find(branch));
  if (!request) throw failure;
  await context.record((now) =>
    units.flatMap(({ id }) => {
      const { landing, retired } = now.get<Unit>(id) ?? {};
      return landing && !landing.pullRequest && !retired ? pullRequestOpened(id, { pullRequest: request.url }) : [];
    }),
  );
  context.session.say(`${known ? 'Updated' : 'Opened'} ${request.url}`);
}
