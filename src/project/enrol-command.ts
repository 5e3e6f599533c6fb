import { hostname } from 'node:os';
import { shellWord } from '../kernel/text.ts';

export type Holder = 'person' | 'machine';

/** A public key as people pass it on. It says whose it is, so that no machine is made an owner by a slip. */
export const codeOfKey = (holder: Holder, key: string) => `${holder}:${key}`;

export const enrolCommand = (holder: Holder, key: string, name = hostname()) =>
  `muster owner enrol ${codeOfKey(holder, key)} --name ${shellWord(name)}`;
