import { count } from '../../../kernel/text.ts';
import { forgetChat, readChat } from '../../../steering/talk/history.ts';
import { defineCommand } from '../../command.ts';

export default defineCommand({
  input: {},
  help: 'What the agent recorded in the ledger stays there.',
  async run(_, context) {
    const forgotten = readChat(context).length;
    forgetChat(context);
    return { forgotten };
  },
  show: ({ forgotten }) => `Deleted ${count(forgotten, 'message')}.`,
});
