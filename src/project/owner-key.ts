import { hostname } from 'node:os';
import { machineEnrolled, ownerFounded } from '../domain/project/events.ts';
import {
  hasOwner,
  isEnrolledMachine,
  isOwner,
  PROJECT,
  type ProjectRecord,
  projectOf,
} from '../domain/project/model.ts';
import { isLocked, keyFile, loadKey } from '../host/keys.ts';
import { EXIT, Refusal } from '../kernel/refusal.ts';
import type { Draft } from '../ledger/event.ts';
import type { SigningKey } from '../ledger/signature.ts';
import type { Context } from './context.ts';
import type { Session } from './session.ts';

const machineKeys = new Map<string, SigningKey>();

export function machineKey({ env }: Session) {
  const file = keyFile(env, 'machine');
  const key = machineKeys.get(file) ?? loadKey(file);
  machineKeys.set(file, key);
  return key;
}

export const needsOwner = (
  context: Context,
  why = "It must be typed by them at a terminal of their own, not run by a script or in an agent's environment.",
) => new Refusal('needs-owner', `This is the owner's decision. ${why}`, [context.commandLine()], EXIT.owner);

export function requirePerson(context: Context) {
  if (context.session.writer.by !== 'person') throw needsOwner(context);
}

/** Opens the owner's key for a person, and refuses anyone else with the command for the owner. */
export async function openOwnerKey(context: Context) {
  if (context.ownerKey) return context.ownerKey;
  requirePerson(context);
  const { env, prompter } = context.session;
  const file = keyFile(env, 'owner');
  const locked = isLocked(file);
  const passphrase = locked ? await prompter?.ask('Passphrase for the owner key: ', { secret: true }) : undefined;
  if (locked && passphrase === undefined)
    throw needsOwner(context, 'Their key is locked, and its passphrase is asked only at a terminal, without --json.');
  context.ownerKey = loadKey(file, passphrase);
  return context.ownerKey;
}

/** For a command that should not begin unless the owner's signature will count at its end. */
export async function requireOwner(context: Context) {
  const key = await openOwnerKey(context);
  const project = projectOf(await context.read());
  if (hasOwner(project) && !isOwner(project, key.id))
    throw new Refusal('not-an-owner', "The key on this machine is not one of this project's owners.", [
      'muster owner enrol',
    ]);
}

/** What an owner's first act brings with it: the owner, if there is none, and the machine that holds their key. */
export function enrolments(project: ProjectRecord, owner: SigningKey, session: Session): Draft[] {
  const machine = machineKey(session);
  return [
    ...(hasOwner(project) ? [] : [ownerFounded(PROJECT.prefix, { key: owner.id, name: session.writer.actor })]),
    ...(isEnrolledMachine(project, machine.id)
      ? []
      : [machineEnrolled(PROJECT.prefix, { key: machine.id, name: hostname() })]),
  ];
}
