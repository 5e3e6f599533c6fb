import { floorRaised, MOST_WINS_NEEDED } from '../../../domain/owner/trust/events.ts';
import { TRUST } from '../../../domain/owner/trust/model.ts';
import { defineCommand } from '../../command.ts';
import { whole } from '../../inputs.ts';

export default defineCommand({
  input: { wins: whole('How many wins each widening takes. It can never be lowered.', 0, MOST_WINS_NEEDED) },
  positionals: ['wins'],
  async run({ wins }, context) {
    await context.write([floorRaised(TRUST.prefix, { wins })]);
    return { winsNeeded: wins };
  },
  show: ({ winsNeeded }) => `A widening now takes ${winsNeeded} wins.`,
});
