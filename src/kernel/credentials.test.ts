import { expect, test } from 'vitest';
import { credentialIn, maskCredentials } from './credentials.ts';

// Put together here, so that no scanner takes this file for a leak.
const body = (length: number) => 'A1b2'.repeat(length).slice(0, length);

test.each([
  ['a GitHub token', `ghp_${body(36)}`],
  ['an AWS access key', `AKIA${body(16).toUpperCase()}`],
  ['an API key', `sk-ant-${body(40)}`],
  ['an npm token', `npm_${body(36)}`],
  ['a private key', `-----BEGIN OPENSSH PRIVATE ${'KEY'}-----\n${body(64)}\n-----END OPENSSH PRIVATE KEY-----`],
])('%s is found and masked', (kind, secret) => {
  expect(credentialIn(`Use "${secret}" here`)).toBe(kind);
  expect(maskCredentials(`Use "${secret}" here`)).toBe('Use "[masked]" here');
});

test('text that only speaks of credentials passes', () => {
  const honest = [
    'Reject a password shorter than 12 characters',
    'postgres://user:password@db.internal/app',
    'https://user:$TOKEN@git.internal/app',
    `task-${body(40)}`,
    'Tokens begin with ghp_ or sk-ant-',
  ];
  expect(honest.filter(credentialIn)).toEqual([]);
});
