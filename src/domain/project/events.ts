import * as v from 'valibot';
import { Refusal } from '../../kernel/refusal.ts';
import { defineChange, type Topic } from '../define.ts';
import { branch, line, listOf, name } from '../fields.ts';
import { orderOf, stampOf } from '../kind.ts';
import { FOLLOWS_TRUST } from '../owner/trust/model.ts';
import { UNITS } from '../work/model.ts';
import { hasOwner, isOwner, PROJECT, type ProjectRecord } from './model.ts';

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

export const ownerEnrolled = defineChange({
  type: 'owner.enrolled',
  on: PROJECT,
  data: v.object({ key: publicKey, name: line }),
  authority: 'owner',
  check(project, { key }) {
    if (isOwner(project, key)) throw new Refusal('already-enrolled', 'That key is an owner already.', ['muster owner']);
  },
  evolve: (project, { key, name }, event) => ({
    ...project,
    owners: { ...project.owners, [key]: { name, enrolled: stampOf(event) } },
  }),
  says: ({ name }) => `enrolled ${name} as an owner`,
});

/** No enrolled key vouches for it, so it counts only in a clone where someone has consented to it: see `Rules.succession`. */
export const ownerRecovered = defineChange({
  type: 'owner.recovered',
  on: PROJECT,
  data: v.object({ key: publicKey, name: line, why: line, replaces: listOf(publicKey) }),
  authority: 'machine',
  permanent: 'A recovery stays on the record for good.',
  check(_, { key }, { event }) {
    if (event.sig?.key !== key) throw new Refusal('not-signed', 'A new owner must sign with the key that they enrol.');
  },
  evolve: (project, { key, name, why }, event) => ({
    ...project,
    owners: { [key]: { name, enrolled: stampOf(event) } },
    machines: {},
    recoveries: [...(project.recoveries ?? []), { ...stampOf(event), key, why, order: orderOf(event) }],
  }),
  says: ({ name }) => `replaced the owner's key with that of ${name}, without the old key`,
});

/** An owner signs these with the very key that they bring in. */
export const isSelfSigned = (type: string) =>
  [ownerFounded, ownerRecovered].some(({ definition }) => definition.type === type);

export const projectTopic: Topic<ProjectRecord> = {
  kind: PROJECT,
  events: [projectStarted, ownerFounded, machineEnrolled, ownerEnrolled, ownerRecovered],
  affected: () => [FOLLOWS_TRUST, UNITS.withStatus('proven')],
};
