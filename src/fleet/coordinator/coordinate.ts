import { digestOf } from '../../kernel/digest.ts';
import type { Context } from '../../project/context.ts';
import { staffed } from '../../runner/works.ts';
import { serveAgentCommand } from '../../site/bridge.ts';
import { runsIn } from '../../site/presence.ts';
import { type Site, withSite } from '../../site/site.ts';
import { chooseRemote } from '../../sync/remote.ts';
import { type Cargo, openCargo, sweep } from '../cargo.ts';
import { requireEnrolled } from '../enrolment.ts';
import type { Errand } from '../jobs.ts';
import { openPost, type Post } from '../post.ts';
import { respond } from '../respond.ts';
import { poll, type Task } from '../temporal/poll.ts';
import { reachServer } from '../temporal/server.ts';
import { collectAfterDeadRuns } from './collect.ts';
import { fleetCrew } from './crew.ts';
import { openRoster } from './roster.ts';
import { ticketsIn } from './tickets.ts';

const ERRANDS_AT_ONCE = 8;

/** Runs the `muster` commands of agents on other machines, as it would those of one here. */
function serveErrands(post: Post, cargo: Cargo, signal: AbortSignal) {
  async function take(task: Task) {
    const letter = await post.read<Errand>(`${task.id} ask`, task.input, cargo);
    if (!letter) return undefined;
    const { argv, actor } = letter.value;
    return respond(post, task, { cargo, to: letter.from.key }, async () => ({
      value: await serveAgentCommand(post.context, argv, actor, 'worker'),
    }));
  }
  return poll(post.server, 'muster', [{ name: post.queue(cargo.folder), slots: ERRANDS_AT_ONCE, take }], signal).catch(
    (error) => post.context.session.say(`Agents on the fleet cannot call muster. ${error.message}`),
  );
}

async function coordinate<Result>(post: Post, clone: string, site: Site, work: (site: Site) => Promise<Result>) {
  const { context, remote } = post;
  const { dir } = context.ledger;
  const over = new AbortController();
  const cargo = openCargo(remote, `${clone}/${site.id}`);
  const roster = await openRoster(post, AbortSignal.any([over.signal, site.signal]));
  let serving: Promise<void> | undefined;
  function takeErrands() {
    serving ??= serveErrands(post, cargo, over.signal);
  }
  const means = { post, cargo, roster, takeErrands };
  try {
    return await work(staffed(site, (here, local, progress) => fleetCrew({ ...means, site: here, progress }, local)));
  } finally {
    over.abort();
    const isOver = (run: string) =>
      (run === site.id || !runsIn(dir).includes(run)) && ticketsIn(dir).every((ticket) => ticket.run !== run);
    const [swept] = await Promise.all([sweep(remote, clone, isOver), serving]);
    if (ticketsIn(dir).some(({ run }) => run === site.id))
      context.session.say(
        'Some jobs are still with the fleet. The next run with --fleet ends them and collects their work.',
      );
    if (!swept)
      context.session.say(
        `Some of this run's refs are still on ${remote.name}. The next run with --fleet removes them.`,
      );
  }
}

/** As `withSite`, with the site's attempts, reviews and gate runs done by the workers at `address`. */
export async function withFleet<Result>(context: Context, address: string, work: (site: Site) => Promise<Result>) {
  const config = await context.config();
  const server = await reachServer(address, context.session);
  try {
    const post = await openPost(context, server, await chooseRemote(context.repository));
    await requireEnrolled(post);
    const clone = digestOf([post.self, context.repository.gitDir]).slice(0, 12);
    await collectAfterDeadRuns(post, clone, config);
    return await withSite(context, (site) => coordinate(post, clone, site, work), config);
  } finally {
    await server.close();
  }
}
