import { messageOf, Refusal } from '../../kernel/refusal.ts';
import { defineCommand } from '../command.ts';
import contextCommand from '../records/overview/context.ts';

// Claude Code cuts a long output of a hook to a preview. This budget cannot make more than 10,000 characters.
const BUDGET = 2400;

export default defineCommand({
  input: {},
  async run(_, context) {
    try {
      return { text: contextCommand.show(await contextCommand.run({ budget: BUDGET }, context)) };
    } catch (error) {
      // A fresh clone has the hook before it has the ledger.
      if (!(error instanceof Refusal)) throw error;
      return { text: `${messageOf(error)} Try: ${error.hints[0]}` };
    }
  },
  show: ({ text }) => text,
});
