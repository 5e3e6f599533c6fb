import { isLocked, keyFile, storeKey } from '../../../host/keys.ts';
import { Refusal } from '../../../kernel/refusal.ts';
import type { Context } from '../../../project/context.ts';
import { needsOwner, openOwnerKey } from '../../../project/owner-key.ts';
import { defineCommand } from '../../command.ts';
import { flag } from '../../inputs.ts';

const SHORTEST = 8;

async function choosePassphrase(context: Context) {
  const { prompter } = context.session;
  if (!prompter) throw needsOwner(context, 'A passphrase is asked only at a terminal, without --json.');
  const unchanged = (code: string, why: string) =>
    new Refusal(code, `${why} The key is as it was.`, [context.commandLine()]);
  const passphrase = (await prompter.ask('New passphrase: ', { secret: true })) ?? '';
  if ([...passphrase].length < SHORTEST)
    throw unchanged('short-passphrase', `A passphrase takes at least ${SHORTEST} characters.`);
  if (passphrase !== (await prompter.ask('The same again: ', { secret: true })))
    throw unchanged('passphrases-differ', 'The two passphrases differ.');
  return passphrase;
}

export default defineCommand({
  input: { off: flag('Take the passphrase off.') },
  help: `Each act of the owner then asks for the passphrase, in every project on this machine. Run it again to change the
passphrase. A copy of the key that was taken earlier stays good: only "muster owner recover --new-key" ends that.`,
  async run({ off }, context) {
    const file = keyFile(context.session.env, 'owner');
    const key = await openOwnerKey(context);
    const wasLocked = isLocked(file);
    storeKey(file, key, off ? undefined : await choosePassphrase(context));
    return { file, locked: !off, wasLocked };
  },
  show({ file, locked, wasLocked }) {
    if (!locked) return `The key in ${file} has no passphrase${wasLocked ? ' now' : ''}.`;
    return wasLocked
      ? `The key in ${file} has its new passphrase.`
      : `The key in ${file} is locked. Keep the passphrase: nothing else opens it.`;
  },
});
