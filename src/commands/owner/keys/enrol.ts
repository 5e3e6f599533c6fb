import { machineEnrolled, ownerEnrolled } from '../../../domain/project/events.ts';
import { hasOwner, isEnrolledMachine, isOwner, PROJECT, projectOf } from '../../../domain/project/model.ts';
import { keyFile, loadKey, publicKeyIn } from '../../../host/keys.ts';
import { usageError } from '../../../kernel/refusal.ts';
import { indent } from '../../../kernel/text.ts';
import type { Context } from '../../../project/context.ts';
import { enrolCommand } from '../../../project/enrol-command.ts';
import { enrolments, machineKey, openOwnerKey } from '../../../project/owner-key.ts';
import { defineCommand } from '../../command.ts';
import { optionalText } from '../../inputs.ts';
import { keyIn, keysView, showKeys } from './view.ts';

/** Enrols what the caller can vouch for themselves, and gives the commands by which an owner would enrol the rest. */
async function enrolHere(context: Context, name: string | undefined) {
  const { session } = context;
  const project = projectOf(await context.read());
  const file = keyFile(session.env, 'owner');
  const machine = machineKey(session).id;
  const own = session.writer.by === 'person' ? (publicKeyIn(file) ?? loadKey(file).id) : undefined;
  if (hasOwner(project) && !isOwner(project, own))
    return {
      machine: isEnrolledMachine(project, machine) ? undefined : enrolCommand('machine', machine, name),
      person: own && enrolCommand('person', own, name ?? session.writer.actor),
    };
  if (!hasOwner(project) || !isEnrolledMachine(project, machine)) {
    const key = await openOwnerKey(context);
    await context.write((state) => enrolments(projectOf(state), key, session));
  }
  return {};
}

export default defineCommand({
  input: {
    code: optionalText('machine:<key> or person:<key>, as "muster owner enrol" printed it there.'),
    name: optionalText('What to call it.'),
  },
  positionals: ['code'],
  help: `Run it with no code on the new machine: it prints the command for an owner to run on theirs. Then sync both.
An enrolled machine's receipts count. An enrolled person is an owner, with all of your powers.`,
  async run({ code, name }, context) {
    if (!code) return { forOwner: await enrolHere(context, name), ...(await keysView(context)) };
    const { holder, key } = keyIn(code, 'machine', 'person');
    if (!name) throw usageError(`Give the ${holder} a name.`, [context.commandLine({ name: '<name>' })]);
    await context.write([(holder === 'person' ? ownerEnrolled : machineEnrolled)(PROJECT.prefix, { key, name })]);
    return { forOwner: {}, ...(await keysView(context)) };
  },
  show({ forOwner: { machine, person }, ...keys }) {
    if (!machine && !person) return showKeys(keys);
    return [
      `Only an owner (${keys.owners.map(({ name }) => name).join(', ')}) can enrol. Send them a line to run; then both of you run: muster sync`,
      ...(machine ? ["So that this machine's receipts count:", indent(machine)] : []),
      ...(person
        ? [
            'To make you an owner too:',
            indent(person),
            'If you are the owner, and your key is lost: muster owner recover --help',
          ]
        : []),
    ].join('\n');
  },
});
