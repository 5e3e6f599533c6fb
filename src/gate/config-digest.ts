import type { Config } from '../host/config/schema.ts';
import { digestOf } from '../kernel/digest.ts';

/** The digest of the keys that bear on a result. Changing an agent or a budget voids no proof. */
export const configDigest = ({ suite, setup, copy, env, tests, policy }: Config) =>
  digestOf({ suite, setup, copy, env, tests, policy });
