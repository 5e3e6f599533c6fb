import { expect, test } from 'vitest';
import { ownVariables } from '../../agents/command/environment.ts';
import { configWith } from '../../host/config/schema.ts';
import { accessFrom } from './access.ts';

test('TLS is on with a key or a certificate, unless it is turned off', () => {
  expect(accessFrom('build', {})).toEqual({ address: 'build:7233', tls: false });
  expect(accessFrom('[::1]:9', { TEMPORAL_API_KEY: 'k' })).toEqual({ address: '[::1]:9', apiKey: 'k', tls: {} });
  expect(accessFrom('build', { TEMPORAL_API_KEY: 'k', TEMPORAL_TLS: 'false' }).tls).toBe(false);
  expect(accessFrom('build', { TEMPORAL_TLS_SERVER_CA_CERT_PATH: import.meta.filename }).tls).toEqual({
    serverRootCACertificate: expect.any(Buffer),
  });
});

test.each([
  ['http://build:7233', {}, 'host and port'],
  ['build:99999', {}, 'host and port'],
  ['build', { TEMPORAL_TLS_CLIENT_CERT_PATH: import.meta.filename }, 'needed together'],
  ['build', { TEMPORAL_TLS_CLIENT_KEY_PATH: '/no/such.key' }, 'Cannot read'],
])('%s with %o is refused', (address, env, words) => expect(() => accessFrom(address, env)).toThrow(words));

test("agents are not given the cluster's credentials", () => {
  const env = { TEMPORAL_API_KEY: 'k', TEMPORAL_TLS_CLIENT_KEY_PATH: '/key', OWN: 'kept' };
  expect(ownVariables({ env, config: configWith() })).toEqual({ OWN: 'kept' });
});
