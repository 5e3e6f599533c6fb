import { readFileSync } from 'node:fs';
import type { Environment } from '../../host/workspace/places.ts';
import { messageOf, Refusal, usageError } from '../../kernel/refusal.ts';
import type { Access } from './sdk-types.ts';

const ADDRESS = /^(\w[\w.-]*|\[[\da-f:]+\])(?::(\d{1,5}))?$/i;

export function parseAddress(typed: string) {
  const [, host, port = '7233'] = ADDRESS.exec(typed) ?? [];
  if (host && Number(port) < 65_536) return { host, port };
  throw usageError('--fleet takes the host and port of a Temporal server, such as localhost:7233.', [
    'muster worker --help',
  ]);
}

/** From the variables that Temporal's own tools read, so that no secret stands in a command line. */
export function accessFrom(typed: string, env: Environment): Access {
  const { host, port } = parseAddress(typed);
  function file(name: string) {
    const path = env[name];
    try {
      return path ? readFileSync(path) : undefined;
    } catch (error) {
      throw new Refusal('bad-tls', `Cannot read the file that ${name} names: ${messageOf(error)}`, [
        `ls -l "$${name}"`,
      ]);
    }
  }
  const [crt, key] = [file('TEMPORAL_TLS_CLIENT_CERT_PATH'), file('TEMPORAL_TLS_CLIENT_KEY_PATH')];
  if (!crt !== !key)
    throw new Refusal('bad-tls', 'A client certificate and its key are needed together.', [
      'export TEMPORAL_TLS_CLIENT_CERT_PATH=<file> TEMPORAL_TLS_CLIENT_KEY_PATH=<file>',
    ]);
  const tls = {
    serverNameOverride: env.TEMPORAL_TLS_SERVER_NAME || undefined,
    serverRootCACertificate: file('TEMPORAL_TLS_SERVER_CA_CERT_PATH'),
    clientCertPair: crt && key && { crt, key },
  };
  const apiKey = env.TEMPORAL_API_KEY || undefined;
  const secure = env.TEMPORAL_TLS ? !/^(false|0)$/i.test(env.TEMPORAL_TLS) : apiKey || Object.values(tls).some(Boolean);
  return { address: `${host}:${port}`, apiKey, tls: !!secure && tls };
}
