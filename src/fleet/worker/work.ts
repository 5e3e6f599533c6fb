import { setTimeout as sleep } from 'node:timers/promises';
import { SetupFailed } from '../../host/workspace/types.ts';
import { messageOf, Refusal } from '../../kernel/refusal.ts';
import { count } from '../../kernel/text.ts';
import type { Context } from '../../project/context.ts';
import { asRun } from '../../site/run.ts';
import { ACCEPTED, chooseRemote } from '../../sync/remote.ts';
import { joinRemoteLedger } from '../../sync/sync.ts';
import { openCargo, requirePush } from '../cargo.ts';
import { requireEnrolled } from '../enrolment.ts';
import { type Answer, identityOf, needsOf, type Order } from '../jobs.ts';
import { folderOf, openPost, type Post } from '../post.ts';
import { respond } from '../respond.ts';
import { poll, type Task } from '../temporal/poll.ts';
import { BEAT_MS, reachServer } from '../temporal/server.ts';
import { createErrands } from './errands.ts';
import { perform } from './perform.ts';
import { createSites } from './sites.ts';

const LEDGER_FRESH_MS = 60_000;
/** Faults of this machine that would fail every job, so that it leaves them to the others. */
const UNFIT = new Set(['agent-missing', 'agent-logged-out', 'no-sandbox', 'push-failed', 'cache-in-repository']);

function answerFor(error: unknown): Answer {
  if (error instanceof SetupFailed) return { setupFailed: error.result };
  if (error instanceof Refusal && !UNFIT.has(error.code) && !['interrupted', 'remote-unreachable'].includes(error.code))
    return { refusal: { code: error.code, message: error.message } };
  return { declined: messageOf(error) };
}

async function serve(post: Post, slots: number, interrupted: AbortSignal) {
  const { context, server, remote } = post;
  const unfit = new AbortController();
  const stopping = AbortSignal.any([interrupted, unfit.signal]);
  const sites = createSites(context.session, stopping);
  const errands = createErrands(post, stopping);
  let [jobs, fetched] = [0, Date.now()];

  /** Who is enrolled may have changed. */
  async function catchUp() {
    fetched = Date.now();
    await joinRemoteLedger(context).catch((error) => context.session.say(messageOf(error)));
    await requireEnrolled(post).catch((error) => unfit.abort(error));
  }

  async function take(task: Task) {
    const folder = folderOf(task.input);
    if (!folder) return undefined;
    const cargo = openCargo(remote, folder);
    const read = () => post.read<Order>(`${task.id} ask`, task.input, cargo);
    if (Date.now() - fetched > LEDGER_FRESH_MS) await catchUp();
    const letter = (await read()) ?? (await catchUp().then(read));
    if (!letter) {
      context.session.say('Left a job that is not from an enrolled machine, or was not sealed for this one.');
      // Its place stays taken meanwhile.
      return sleep(BEAT_MS);
    }
    const { job, config } = letter.value;
    const to = letter.from.key;
    const terms = { config: { ...config, parallel: slots }, serveAgent: errands.forwardTo(to, cargo) };
    const signal = AbortSignal.any([task.signal, stopping]);
    context.session.say(`${needsOf(job).unit ?? folder.split('/')[1]}  ${job.kind} for ${letter.from.name}`);
    jobs++;
    return respond(post, task, { cargo, to, hasErrands: () => errands.anyFor(folder) }, (reporter) =>
      sites
        .at(folder, terms, signal, (guest) => perform(job, guest, { ...reporter, cargo, signal }))
        .then(
          (value) => ({ value }),
          (error) => {
            if (error instanceof Refusal && UNFIT.has(error.code)) unfit.abort(error);
            return answerFor(error);
          },
        ),
    );
  }

  const queues = [
    { name: post.queue('agents'), slots, take },
    // As in a local run, an agent's place is free again while its work is judged.
    { name: post.queue('checks'), slots, take },
  ];
  await poll(server, identityOf(post.self, slots), queues, stopping).finally(sites.closeAll);
  unfit.signal.throwIfAborted();
  return jobs;
}

/** Takes a fleet's jobs until it is interrupted. It reads the ledger to know the enrolled machines, and writes nothing to it. */
export async function workForFleet(context: Context, address: string, parallel: number | undefined) {
  const remote = await chooseRemote(context.repository);
  const server = await reachServer(address, context.session);
  try {
    const slots = parallel ?? (await context.config()).parallel;
    if ((await joinRemoteLedger(context)) !== 'joined')
      throw new Refusal(
        'no-ledger',
        `A worker learns who is enrolled from the ledger, and cannot get it from ${remote.name}. Send it from the owner's clone.`,
        ['muster sync'],
      );
    const post = await openPost(context, server, remote);
    const { name } = await requireEnrolled(post);
    await requirePush(remote, ACCEPTED);
    return await asRun(context, async ({ signal }) => {
      context.session.say(
        `${name} takes jobs from ${server.address}, ${count(slots, 'agent')} at once. Ctrl-C hands them back.`,
      );
      return { machine: name, jobs: await serve(post, slots, signal) };
    });
  } finally {
    await server.close();
  }
}
