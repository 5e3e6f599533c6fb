import { defineCommand } from '../../command.ts';
import { keysView, showKeys } from './view.ts';

export default defineCommand({
  impliedVerb: 'show',
  input: {},
  help: 'If the key is lost, or its passphrase forgotten, see: muster owner recover --help',
  run: (_, context) => keysView(context),
  show: showKeys,
});
