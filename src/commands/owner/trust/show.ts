import { noticeReverts } from '../../../runner/reverts.ts';
import { defineCommand } from '../../command.ts';
import { agentInput, profilesOf, showTrust, trustView } from './view.ts';

export default defineCommand({
  impliedVerb: 'show',
  input: { agent: agentInput },
  help: 'It first looks in git for deliveries that were reverted. See also: muster trust widen, muster trust narrow',
  async run({ agent }, context) {
    const { all, chosen } = await profilesOf(context, agent);
    await noticeReverts(context);
    return trustView(await context.read(), all, chosen);
  },
  show: showTrust,
});
