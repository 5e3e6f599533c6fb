import type { Session } from '../../project/session.ts';
import { accessFrom } from './access.ts';
import { isGone, isOutage, refusalFor, tooOld } from './failures.ts';
import { findSdk } from './sdk.ts';

export const ACTIVITY = 'muster';
export const BEAT_MS = 1000;
const CALL_MS = 10_000;
// Muster's own limits end a job. These only clear away one that nobody came back for.
const KEPT_MS = { waiting: 24 * 3_600_000, running: 14 * 24 * 3_600_000 };

export interface Sighting {
  state: 'waiting' | 'running' | 'closed';
  beat?: unknown;
  result?: unknown;
}

/** Temporal's standalone activities. Each call gives undefined while the server does not answer. */
export async function reachServer(typed: string, { env, say }: Session) {
  const access = accessFrom(typed, env);
  const { address } = access;
  const sdk = findSdk(env);
  const { Client, Connection } = sdk('client');
  const namespace = env.TEMPORAL_NAMESPACE || 'default';
  // With no interceptors the SDK retries nothing, so an outage is seen as one.
  const options = { ...access, interceptors: [] as [], channelArgs: { 'grpc.max_reconnect_backoff_ms': 2000 } };
  const connection = Connection.lazy(options);
  const { activity } = new Client({ connection, namespace, identity: 'muster' });
  const service = connection.workflowService;
  const soon = <Result>(request: () => Promise<Result>) => connection.withDeadline(Date.now() + CALL_MS, request);

  const { namespaceInfo } = await soon(() => service.describeNamespace({ namespace })).catch(async (error) => {
    await connection.close();
    throw refusalFor(error, address, namespace);
  });
  if (!namespaceInfo?.capabilities?.standaloneActivities) {
    await connection.close();
    throw tooOld(address);
  }

  let isOut = false;
  async function call<Result>(request: () => Promise<Result>, ifGone?: Result) {
    const result = await soon(request).catch((error) => {
      if (isGone(error) && ifGone !== undefined) return ifGone;
      if (!isOutage(error)) throw refusalFor(error, address, namespace);
    });
    if (isOut !== (result === undefined))
      say(
        isOut ? 'The Temporal server is back.' : `The Temporal server at ${address} does not answer. Waiting for it.`,
      );
    isOut = result === undefined;
    return result;
  }
  /** `name` is that of an error which says that the request has had its effect already. */
  const done = (request: Promise<unknown>, name?: string) =>
    request.then(
      () => true,
      (error) => error.name === name || Promise.reject(error),
    );

  return {
    ...{ sdk, access, namespace, address, say },
    close: () => connection.close(),
    offer: (id: string, taskQueue: string, input: object) =>
      call(() => {
        const starting = activity.start(ACTIVITY, {
          ...{ id, taskQueue, args: [input], idReusePolicy: 'REJECT_DUPLICATE', idConflictPolicy: 'USE_EXISTING' },
          ...{ scheduleToStartTimeout: KEPT_MS.waiting, startToCloseTimeout: KEPT_MS.running },
          // A second try needs its budget worked out again, which only the run can do.
          retry: { maximumAttempts: 1 },
        });
        return done(starting, 'ActivityExecutionAlreadyStartedError');
      }),
    look: (id: string) =>
      call<Sighting>(
        async () => {
          const seen = await activity.getHandle(id).describe({ includeOutcome: true, includeHeartbeatDetails: true });
          const state = seen.status !== 'RUNNING' ? 'closed' : seen.runState === 'SCHEDULED' ? 'waiting' : 'running';
          return { state, beat: await seen.getHeartbeatDetails(), result: await seen.getResult() };
        },
        { state: 'closed' },
      ),
    /** Resolves as soon as it has a result, and otherwise never. */
    answered: (id: string, signal: AbortSignal) =>
      new Promise((resolve) =>
        connection.withAbortSignal(signal, () => activity.getHandle(id).result()).then(resolve, () => {}),
      ),
    // It may have closed meanwhile; the next look tells.
    cancel: (id: string) => soon(() => done(activity.getHandle(id).cancel('Stopped.'))).catch(() => false),
    terminate: (id: string) => soon(() => done(activity.getHandle(id).terminate('No word.'))).catch(() => false),
    // The client's own heartbeat would hide why it failed.
    isStillHeld: (taskToken: Uint8Array) =>
      call(() => done(service.recordActivityTaskHeartbeat({ namespace, taskToken })), false),
    pollersOf: (name: string) =>
      call(async () => {
        const { pollers } = await service.describeTaskQueue({ namespace, taskQueue: { name }, taskQueueType: 2 });
        return pollers.map(({ identity }) => identity ?? '');
      }),
  };
}

export type Server = Awaited<ReturnType<typeof reachServer>>;
