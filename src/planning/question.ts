import { type Brief, openFlags } from '../domain/briefs/model.ts';
import { flagAnswered } from '../domain/briefs/text-events.ts';
import { Refusal } from '../kernel/refusal.ts';
import { count } from '../kernel/text.ts';
import type { Context } from '../project/context.ts';
import type { Prompter } from '../project/session.ts';
import type { Site } from '../site/site.ts';

/** Puts each open flag to the person, and records each answer as it comes. */
export async function grill(context: Context, prompter: Prompter, brief: Brief, signal?: AbortSignal) {
  const { say } = context.session;
  const flags = openFlags(brief);
  for (const [index, { id, text, question, suggestion }] of flags.entries()) {
    say(`\n${index + 1} of ${flags.length}. ${text}\n${question}\nSuggested: ${suggestion}`);
    for (let settled = false; !settled; ) {
      const typed = (await prompter.ask('Your answer (Enter takes the suggestion, - skips): ', { signal }))?.trim();
      if (typed === undefined) return;
      try {
        if (typed !== '-')
          await context.write([
            flagAnswered(brief.id, { version: brief.version, flag: id, text: typed || suggestion }),
          ]);
        settled = true;
      } catch (error) {
        if (!(error instanceof Refusal && ['credential', 'invalid'].includes(error.code))) throw error;
        say(error.message);
      }
    }
  }
}

/** Shows the open flags, and lets a person at a terminal choose. Resolves to false if they stop. */
export async function offerQuestions({ context, signal }: Site, brief: Brief) {
  const { prompter, say } = context.session;
  const flags = openFlags(brief);
  for (const { id, kind, text } of flags) say(`  ${id} (${kind}) ${text}`);
  if (!prompter || flags.length === 0) return true;
  const question = `[g]rill me with ${count(flags.length, 'question')}, [c]ontinue on stated assumptions, or [s]top? [c] `;
  for (;;) {
    const choice = ((await prompter.ask(question, { signal })) ?? 'stop').trim().toLowerCase();
    if ('continue'.startsWith(choice)) return true;
    if ('stop'.startsWith(choice)) return false;
    if (!'grill'.startsWith(choice)) continue;
    await grill(context, prompter, brief, signal);
    return true;
  }
}
