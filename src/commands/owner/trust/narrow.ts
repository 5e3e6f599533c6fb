import * as v from 'valibot';
import { trustNarrowed } from '../../../domain/owner/trust/events.ts';
import { isBelow, LEVELS, levelOf, TRUST } from '../../../domain/owner/trust/model.ts';
import { Refusal } from '../../../kernel/refusal.ts';
import { defineCommand } from '../../command.ts';
import { choice, optionalText } from '../../inputs.ts';
import { agentInput, profilesOf, showTrust, trustView } from './view.ts';

export default defineCommand({
  input: {
    to: v.optional(choice('The level. By default one step down.', LEVELS)),
    agent: agentInput,
    why: optionalText('The reason, for the record.'),
  },
  positionals: ['to'],
  help: 'Anyone can narrow, and it cannot be undone: each step back up takes wins and the owner.',
  async run({ to: wanted, agent, why }, context) {
    const { all, chosen: profile } = await profilesOf(context, agent);
    const { state } = await context.write((before) => {
      const level = levelOf(before, profile);
      const to = wanted ?? LEVELS[LEVELS.indexOf(level) - 1] ?? level;
      if (!isBelow(to, level))
        throw new Refusal('not-narrower', `${profile.name} is at ${level}, and ${to} is no narrower.`, [
          'muster trust',
        ]);
      return [trustNarrowed(TRUST.prefix, { profile, to, why, spared: all.filter((other) => other !== profile) })];
    });
    return trustView(state, all, profile);
  },
  show: showTrust,
});
