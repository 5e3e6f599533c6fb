import * as v from 'valibot';
import { Refusal } from '../../kernel/refusal.ts';
import { defineChange, type Topic } from '../define.ts';
import { branch, line, name } from '../fields.ts';
import { orderOf, stampOf } from '../kind.ts';
import { FOLLOWS_TRUST } from '../owner/trust/model.ts';
import { UNITS } from '../work/model.ts';
import { hasOwner, isEnrolledMachine, isOwner, PROJECT, type ProjectRecord } from './model.ts';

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

export const machineRemoved = defineChange({
  type: 'machine.removed',
  on: PROJECT,
  data: v.object({ key: publicKey }),
  authority: 'owner',
  check(project, { key }) {
    if (!isEnrolledMachine(project, key))
      throw new Refusal('not-enrolled', 'That machine is not enrolled.', ['muster owner']);
  },
  evolve: (project, { key }) => ({
    ...project,
    machines: Object.fromEntries(Object.entries(project.machines).filter(([each]) => each !== key)),
  }),
  says: ({ key }) => `removed the machine ${key.slice(0, 8)}…`,
});

export const recoveryPin = (key: string) => `recovery/${key}`;

export function requireRecoverable(project: ProjectRecord, key: string | undefined) {
  if (!hasOwner(project))
    throw new Refusal('no-owner', 'This project has no owner yet, so no key is lost.', ['muster owner enrol']);
  // Consent is given to a key, so it must not carry over to a second recovery with the same one.
  if (project.recoveries?.some((recovery) => recovery.key === key))
    throw new Refusal('key-used', "That key has replaced this project's owner once before.", [
      'muster owner recover --new-key --why "<reason>"',
    ]);
}

/** No enrolled key vouches for it, so it counts only in a clone where someone has consented to it: see `Rules.needsConsent`. */
export const ownerRecovered = defineChange({
  type: 'owner.recovered',
  on: PROJECT,
  data: v.object({ key: publicKey, name: line, why: line }),
  authority: 'machine',
  permanent: 'A recovery stays on the record for good.',
  check(project, { key }, { event }) {
    requireRecoverable(project, key);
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
  events: [projectStarted, ownerFounded, machineEnrolled, machineRemoved, ownerEnrolled, ownerRecovered],
  affected: () => [FOLLOWS_TRUST, UNITS.withStatus('proven')],
};
