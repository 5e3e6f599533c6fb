import { hostname } from 'node:os';
import { machineEnrolled, ownerRecovered, recoveryPin, requireRecoverable } from '../../../domain/project/events.ts';
import { claimedRecoveries, PROJECT, projectOf } from '../../../domain/project/model.ts';
import { keyFile, publicKeyIn, setKeyAside } from '../../../host/keys.ts';
import { Refusal, usageError } from '../../../kernel/refusal.ts';
import { pinsOf, writePins } from '../../../ledger/pins.ts';
import type { Context } from '../../../project/context.ts';
import { machineKey, needsOwner, openOwnerKey, requirePerson } from '../../../project/owner-key.ts';
import { confirm } from '../../../project/session.ts';
import { defineCommand } from '../../command.ts';
import { flag, optionalText } from '../../inputs.ts';
import { keyIn, keysView, showKeys } from './view.ts';

const COST = `Every other owner and machine is removed, approvals of undelivered work and unspent wins are void, and no agent
delivers without asking until that is earned again. It stays on the record for good.`;

async function requireYes(context: Context, question: string) {
  const { prompter } = context.session;
  if (!prompter) throw needsOwner(context, 'It is confirmed at a terminal, without --json.');
  if (!(await confirm(prompter, `${COST}\n${question}`))) throw new Refusal('declined', 'Nothing was changed.');
}

const consentTo = ({ ledger }: Context, key: string) =>
  ledger.exclusively((state) => writePins(state.dir, { ...pinsOf(state), [recoveryPin(key)]: key }));

async function acceptClaim(context: Context, code: string) {
  const { key } = keyIn(code, 'person');
  if (!claimedRecoveries(await context.read()).some((claim) => claim.key === key))
    throw new Refusal('not-found', 'No recovery with that key waits to be accepted here.', [
      'muster sync',
      'muster owner',
    ]);
  await requireYes(context, 'Has the owner told you, outside this repository, that this code is theirs?');
  await consentTo(context, key);
  await context.ledger.rebuild();
}

async function replaceKey(context: Context, why: string, newKey: boolean) {
  const { session } = context;
  const file = keyFile(session.env, 'owner');
  requireRecoverable(projectOf(await context.read()), newKey ? undefined : publicKeyIn(file));
  await requireYes(context, 'Become the only owner?');
  const aside = newKey ? setKeyAside(file) : undefined;
  if (aside) session.say(`The old key is now ${aside}. Other projects that it owns need a recovery too.`);
  const { id } = await openOwnerKey(context);
  await consentTo(context, id);
  await context.write([
    ownerRecovered(PROJECT.prefix, { key: id, name: session.writer.actor, why }),
    machineEnrolled(PROJECT.prefix, { key: machineKey(session).id, name: hostname() }),
  ]);
}

export default defineCommand({
  input: {
    why: optionalText('What became of the old key, for the record.'),
    newKey: flag("Set this machine's owner key aside and make another: it was stolen, or its passphrase is forgotten."),
    accept: optionalText('In another clone: the code of the new owner, once they have told you it is theirs.'),
  },
  help: `${COST}
No old key vouches for it, so it counts in another clone only after --accept there.
If an owner still has their key, use "muster owner enrol" instead: that costs nothing.`,
  quiet: true,
  async run({ why, newKey, accept }, context) {
    requirePerson(context);
    if (accept && (why || newKey)) throw usageError('--accept is given by itself.', ['muster owner recover --help']);
    if (accept) await acceptClaim(context, accept);
    else if (why) await replaceKey(context, why, newKey);
    else throw usageError('Say what became of the old key.', [context.commandLine({ why: '<reason>' })]);
    return { accepted: !!accept, ...(await keysView(context)) };
  },
  show: ({ accepted, ...keys }) =>
    accepted
      ? showKeys(keys)
      : `${showKeys(keys)}\nNext: muster sync\nThen, in each other clone: muster sync && muster owner recover --accept ${keys.owners[0]?.code}`,
});
