import * as v from 'valibot';
import { prose } from '../../../domain/fields.ts';
import { Refusal, usageError } from '../../../kernel/refusal.ts';
import type { Prompter } from '../../../project/session.ts';
import { type Site, withSite } from '../../../site/site.ts';
import { replyTo } from '../../../steering/talk/reply.ts';
import { defineCommand } from '../../command.ts';
import { described } from '../../inputs.ts';

async function converse(site: Site, prompter: Prompter) {
  const { signal, context } = site;
  await site.agentFor('supervisor');
  context.session.say('Type a message. "exit" or Ctrl-D leaves; the chat is remembered.');
  for (;;) {
    const message = await prompter.ask('> ', { signal });
    if (message === undefined || /^(exit|quit)$/i.test(message.trim()) || signal.aborted) return;
    if (!message.trim()) continue;
    try {
      context.session.say(`${(await replyTo(site, message)).text}\n`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      context.session.say(error.message);
    }
  }
}

export default defineCommand({
  input: { message: v.optional(described('What you want to say. With none, it goes on asking at a terminal.', prose)) },
  positionals: ['message'],
  help: `The agent reads the project and acts only through Muster's commands, with an agent's authority. The chat stays on this machine.

Example:
  muster talk "Why did the last unit fail?"`,
  async run({ message }, context) {
    if (message) return { reply: await withSite(context, (site) => replyTo(site, message)) };
    const { prompter } = context.session;
    if (!prompter) throw usageError('Away from a terminal, give the message.', ['muster talk "<message>"']);
    await withSite(context, (site) => converse(site, prompter));
    return { reply: undefined };
  },
  show: ({ reply }) => (reply ? reply.text || 'The agent said nothing.' : ''),
});
