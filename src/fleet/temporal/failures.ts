import { messageOf, Refusal } from '../../kernel/refusal.ts';
import { oneLine } from '../../kernel/text.ts';
import { parseAddress } from './access.ts';

const GRPC = { invalid: 3, notFound: 5, denied: 7, precondition: 9, unimplemented: 12, unauthenticated: 16 };

type Failure = Error & { code?: number; details?: string; cause?: Failure };

const rootOf = (error: unknown): Failure =>
  (error as Failure).cause ? rootOf((error as Failure).cause) : (error as Failure);
const wordsOf = (error: unknown) =>
  oneLine((rootOf(error).details || messageOf(rootOf(error))).replace(/\s*Resolution note:.*/s, ''), 300);

export const isGone = (error: unknown) =>
  rootOf(error).name === 'ActivityNotFoundError' || rootOf(error).code === GRPC.notFound;

/** The server did not answer, or could not just now. */
export function isOutage(error: unknown) {
  const { code } = rootOf(error);
  return typeof code === 'number' && !Object.values(GRPC).includes(code);
}

export const tooOld = (address: string) =>
  new Refusal(
    'fleet-unsupported',
    `The Temporal server at ${address} does not run standalone activities. They need server 1.31 or later, with the setting activity.enableStandalone.`,
    [`temporal operator cluster system --address ${address}`],
  );

export function refusalFor(error: unknown, address: string, namespace: string) {
  const { code, name } = rootOf(error);
  const { host, port } = parseAddress(address);
  if (code === GRPC.unimplemented) return tooOld(address);
  if (code === GRPC.notFound || name === 'NamespaceNotFoundError')
    return new Refusal('fleet-namespace', `The Temporal server at ${address} has no namespace ${namespace}.`, [
      'export TEMPORAL_NAMESPACE=<its name>',
    ]);
  if (code === GRPC.denied || code === GRPC.unauthenticated)
    return new Refusal('fleet-denied', `The Temporal server at ${address} refuses this machine: ${wordsOf(error)}`, [
      'export TEMPORAL_NAMESPACE=<its name> TEMPORAL_API_KEY=<key>',
    ]);
  if (!isOutage(error)) return new Refusal('fleet-failed', `Temporal at ${address} failed: ${wordsOf(error)}`);
  if (/certificate|SSL|TLS/i.test(wordsOf(error)))
    return new Refusal('bad-tls', `No secure connection could be made to ${address}: ${wordsOf(error)}`, [
      'export TEMPORAL_TLS_SERVER_CA_CERT_PATH=<file> TEMPORAL_TLS_CLIENT_CERT_PATH=<file> TEMPORAL_TLS_CLIENT_KEY_PATH=<file>',
    ]);
  const isHere = /^(localhost|127\.|\[::1\])/.test(host);
  return new Refusal('fleet-unreachable', `No Temporal server answers at ${address}: ${wordsOf(error)}`, [
    isHere
      ? `temporal server start-dev --headless --port ${port} --db-filename ~/temporal.db`
      : `temporal operator cluster health --address ${address}`,
    ...(/ECONNREFUSED|resolution/i.test(wordsOf(error)) ? [] : ['export TEMPORAL_TLS=true']),
  ]);
}
