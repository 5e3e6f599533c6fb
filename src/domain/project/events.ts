import * as v from 'valibot';
import { Refusal } from '../../kernel/refusal.ts';
import { defineChange, type Topic } from '../define.ts';
import { branch, line, name } from '../fields.ts';
import { stampOf } from '../kind.ts';
import { hasOwner, PROJECT, type ProjectRecord } from './model.ts';

export const publicKey = v.pipe(v.string(), v.regex(/^[\w-]{43}$/, 'is not a key as Muster prints them'));

export const projectStarted = defineChange({
  type: 'project.started',
  on: PROJECT,
  data: v.object({ identity: name, name: line, base: v.optional(branch) }),
  permanent: 'Everything else rests on it.',
  check(project) {
    if (project.identity)
      throw new Refusal('already-started', 'This ledger has been started already.', ['muster status']);
  },
  evolve: (project, { identity, name, base }) => ({ ...project, identity, name, base }),
  says: ({ name }) => `started the ledger of ${name}`,
});

/** The first owner vouches for themselves; every later key needs an owner's signature. */
export const ownerFounded = defineChange({
  type: 'owner.founded',
  on: PROJECT,
  data: v.object({ key: publicKey, name: line }),
  authority: 'machine',
  permanent: 'The first owner cannot be taken out of the record.',
  check(project, { key }, { event }) {
    if (hasOwner(project)) throw new Refusal('has-owner', 'This project has an owner already.', ['muster owner enrol']);
    if (event.sig?.key !== key)
      throw new Refusal('not-signed', 'A first owner must sign with the key that they enrol.');
  },
  evolve: (project, { key, name }, event) => ({ ...project, owners: { [key]: { name, enrolled: stampOf(event) } } }),
  says: ({ name }) => `enrolled ${name} as the owner`,
});

export const machineEnrolled = defineChange({
  type: 'machine.enrolled',
  on: PROJECT,
  data: v.object({ key: publicKey, name: line }),
  authority: 'owner',
  evolve: (project, { key, name }, event) => ({
    ...project,
    machines: { ...project.machines, [key]: { name, enrolled: stampOf(event) } },
  }),
  says: ({ name }) => `enrolled the machine ${name}`,
});

export const projectTopic: Topic<ProjectRecord> = {
  kind: PROJECT,
  events: [projectStarted, ownerFounded, machineEnrolled],
};
