import { defineCommand } from '../command.ts';
import { surfacesOf } from '../tools/surfaces.ts';
import { dashboardFlags, dashboardFor } from './dashboard.ts';

export default defineCommand({
  input: dashboardFlags,
  help: `It listens on loopback only, until it is interrupted. Started by you at a terminal, it can sign as the owner.
Started by an agent or a script, it has an agent's authority.`,
  async run(input, context) {
    const { session } = context;
    // With no ledger here, this refuses before anything listens.
    await context.read();
    if (session.writer.by !== 'person')
      session.say("Not started by a person at a terminal, so this dashboard has an agent's authority.");
    await surfacesOf(context).dashboard(session, dashboardFor(session, context.repository.root, input));
    return {};
  },
  show: () => '',
});
