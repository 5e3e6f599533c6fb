import { machineRemoved } from '../../../domain/project/events.ts';
import { PROJECT } from '../../../domain/project/model.ts';
import { defineCommand } from '../../command.ts';
import { text } from '../../inputs.ts';
import { keyIn, keysView, showKeys } from './view.ts';

export default defineCommand({
  input: { code: text('machine:<key>, as "muster owner" lists it.') },
  positionals: ['code'],
  help: `Its proofs then need your yes, and its unspent wins no longer count. A machine that holds an owner's key is enrolled
again by their next act. To take a person's key out, use: muster owner recover`,
  async run({ code }, context) {
    await context.write([machineRemoved(PROJECT.prefix, { key: keyIn(code, 'machine').key })]);
    return keysView(context);
  },
  show: showKeys,
});
