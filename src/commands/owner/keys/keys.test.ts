import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandsOn } from '../../../../test/support/command-bench.ts';
import {
  type Bench,
  contentsOf,
  emptyBench,
  found,
  ledgerBench,
  replayOf,
} from '../../../../test/support/ledger-bench.ts';
import { scratchRemote } from '../../../../test/support/ledger-remote.ts';
import { addUnit, proveUnit } from '../../../../test/support/ledger-units.ts';
import { scratchProject } from '../../../../test/support/muster.ts';
import { scratchDir } from '../../../../test/support/scratch.ts';
import { deliveryApproved } from '../../../domain/delivery/events.ts';
import { ownerRecovered } from '../../../domain/project/events.ts';
import { runCommandLine } from '../../../surfaces/cli/run.ts';

/** A person at a terminal who gives these answers, and is asked no more than that. */
async function typing(bench: Bench, answers: string[], ...args: string[]) {
  const session = { ...bench.contextOf('person', 'owner').session, prompter: { ask: async () => answers.shift() } };
  const { stdout, stderr, exit } = await runCommandLine(args, session, 'cli');
  expect(answers).toEqual([]);
  return { exit, text: stdout + stderr };
}

function elsewhere(bench: Bench) {
  const other = emptyBench();
  other.pull(bench);
  return other;
}

const ownersOf = async (bench: Bench) => Object.keys((await bench.get('project')).owners);
const argsOf = (command: string) => command.split(' ').slice(1);

test('a locked key signs only with its passphrase, which can be changed and taken off', async () => {
  const bench = await ledgerBench();
  const file = join(bench.keys, 'owner.pem');
  const [unlocked, { id }] = [readFileSync(file, 'utf8'), bench.key('owner')];
  expect((await typing(bench, ['short'], 'owner', 'lock')).text).toContain('at least 8');
  expect((await typing(bench, ['first phrase', 'frist phrase'], 'owner', 'lock')).text).toContain('differ');
  expect(await commandsOn(bench).refused('owner', 'lock')).toBe('needs-owner');
  expect(readFileSync(file, 'utf8')).toBe(unlocked);

  await typing(bench, ['first phrase', 'first phrase'], 'owner', 'lock');
  expect(readFileSync(file, 'utf8')).toContain('BEGIN ENCRYPTED PRIVATE KEY');
  expect([statSync(file).mode & 0o777, readdirSync(bench.keys)]).toEqual([0o600, ['machine.pem', 'owner.pem']]);
  expect((await commandsOn(bench).data('owner')).here).toMatchObject({ owner: true, locked: true });
  expect(await commandsOn(bench, 'person').refused('trust', 'floor', '4')).toBe('needs-owner');

  await typing(bench, ['first phrase', 'second phrase', 'second phrase'], 'owner', 'lock');
  expect((await typing(bench, ['first phrase'], 'trust', 'floor', '4')).text).toContain('does not open');
  expect((await typing(bench, ['second phrase'], 'trust', 'floor', '4')).exit).toBe(0);
  await typing(bench, ['second phrase'], 'owner', 'lock', '--off');
  expect(bench.key('owner').id).toBe(id);
});

test('a passphrase is typed at a real terminal', async () => {
  const muster = await scratchProject();
  await muster.call(['owner', 'lock'], { terminal: true, input: 'a long phrase\na long phrase\n' });
  expect((await muster.asOwner('trust', 'floor', '4')).exit).toBe(3);
  expect((await muster.call(['trust', 'floor', '4'], { terminal: true, input: 'a long phrase\n' })).exit).toBe(0);
});

test('the first person to enrol becomes the owner, and no agent can', async () => {
  const bench = await found(emptyBench(), { owner: false });
  expect(await commandsOn(bench).refused('owner', 'enrol')).toBe('needs-owner');
  expect((await typing(bench, [], 'owner', 'recover', '--why', 'Lost')).text).toContain('no owner yet');
  expect((await commandsOn(bench, 'person').data('owner', 'enrol')).here).toMatchObject({
    owner: true,
    enrolled: true,
  });
});

test('a machine and a person are enrolled by the lines that they print, and a machine is removed', async () => {
  const bench = await ledgerBench();
  const other = elsewhere(bench);
  const [owner, guest] = [commandsOn(bench, 'person'), commandsOn(other, 'person', 'guest')];
  expect(Object.keys((await commandsOn(other).data('owner', 'enrol')).forOwner)).toEqual(['machine']);
  const { machine, person } = (await guest.data('owner', 'enrol')).forOwner;
  expect(await guest.refused(...argsOf(person))).toBe('not-an-owner');
  expect(await commandsOn(bench).refused(...argsOf(machine))).toBe('needs-owner');
  expect(await owner.refused('owner', 'enrol', other.key('machine').id.replace(/^-/, 'x'), '--name', 'x')).toBe(
    'usage',
  );

  await owner.data(...argsOf(machine));
  other.pull(bench);
  expect((await guest.data('owner')).here).toMatchObject({ owner: false, enrolled: true });
  expect(await guest.refused('trust', 'floor', '4')).toBe('not-an-owner');
  expect((await owner.data('owner', 'remove', argsOf(machine)[2] as string)).machines).toHaveLength(1);

  await owner.data(...argsOf(person));
  other.pull(bench);
  await guest.data('trust', 'floor', '4');
  bench.pull(other);
  expect((await bench.get('trust')).winsNeeded).toBe(4);
});

test('a recovery counts where it was made, and elsewhere only once a person accepts it', async () => {
  const remote = scratchRemote();
  const [old, fresh] = [remote.clone(), remote.clone(scratchDir())];
  await found(old);
  const id = await addUnit(old);
  await proveUnit(old, id);
  const { terms, commit } = (await old.get(id)).proof;
  await old.owner(deliveryApproved(id, { terms, commit, base: 'main' }));
  await old.sync();
  await fresh.sync();

  expect(await commandsOn(fresh).refused('owner', 'recover', '--why', 'Lost')).toBe('needs-owner');
  expect((await typing(fresh, ['n'], 'owner', 'recover', '--why', 'Lost')).exit).toBe(1);
  const code = `person:${fresh.key('owner').id}`;
  expect((await typing(fresh, ['y'], 'owner', 'recover', '--why', 'Laptop lost')).text).toContain(`--accept ${code}`);
  await commandsOn(fresh, 'person').data('trust', 'floor', '5');
  expect(await commandsOn(fresh).text('inbox')).toMatch(/Laptop lost.*Approve delivery/s);
  await fresh.sync();

  for (const clone of [remote.clone(), old]) {
    expect((await clone.sync()).claimedRecoveries).toBe(1);
    expect([await ownersOf(clone), await clone.get('trust')]).toEqual([[old.key('owner').id], undefined]);
  }
  expect(await commandsOn(old).refused('owner', 'recover', '--accept', code)).toBe('needs-owner');
  await typing(old, ['y'], 'owner', 'recover', '--accept', code);
  expect(contentsOf(await old.read())).toEqual(contentsOf(await fresh.read()));
  expect(contentsOf(await old.read())).toEqual(replayOf(old));
  expect(await commandsOn(old, 'person').refused('approve', id)).toBe('not-an-owner');
  const [{ event }] = (await commandsOn(old).data('owner')).recoveries;
  expect(await commandsOn(fresh, 'person').refused('undo', event)).toBe('permanent');
  expect(await commandsOn(old).text('status')).toContain('Laptop lost');
});

test('a forgotten passphrase is got past with a new key, and consent does not carry over', async () => {
  const bench = await ledgerBench();
  await typing(bench, ['forgotten', 'forgotten'], 'owner', 'lock');
  await typing(bench, ['y'], 'owner', 'recover', '--new-key', '--why', 'Forgotten');
  const key = bench.key('owner');
  expect(await ownersOf(bench)).toEqual([key.id]);
  expect(readdirSync(bench.keys).filter((name) => /^owner\.\d+\.pem$/.test(name))).toHaveLength(1);
  const again = await bench.byHand(ownerRecovered('project', { key: key.id, name: 'owner', why: 'Again' }), { key });
  expect(again?.objection?.code).toBe('key-used');
});
