import { join } from 'node:path';
import type { Activity } from '../../agents/types.ts';
import { withLock } from '../../host/lock.ts';
import { maskCredentials } from '../../kernel/credentials.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { clip, fenced, fillTemplate, lastPart } from '../../kernel/text.ts';
import { estimateTokens } from '../../kernel/tokens.ts';
import type { Site } from '../../site/site.ts';
import { attend } from '../attend.ts';
import template from '../prompts/talk.md?raw';
import { type Message, readChat, remember } from './history.ts';

const REMEMBERED_TOKENS = 12_000;
const MOST_RECALLED = 8000;
const MOST_SAID = 50_000;
const MOST_COMMANDS = 50;

function recalled({ from, text, did = [], failure }: Message) {
  const notes = [...did.map((command) => `(ran: ${command})`), failure && `(cut short: ${failure})`];
  const body = [...notes, clip(text, MOST_RECALLED)].filter(Boolean).join('\n');
  return `${from === 'you' ? 'They' : 'You'}:\n${fenced(body, 'text')}`;
}

/** The latest messages that fit. */
function transcriptOf(chat: Message[]) {
  const kept: string[] = [];
  let room = REMEMBERED_TOKENS;
  for (const message of chat.toReversed()) {
    const text = recalled(message);
    room -= estimateTokens(text);
    if (room < 0) return ['Earlier messages are left out.', ...kept].join('\n\n');
    kept.unshift(text);
  }
  return kept.join('\n\n') || 'This is its first message.';
}

async function exchange(site: Site, message: string) {
  const { context } = site;
  const { session } = context;
  const transcript = transcriptOf(readChat(context));
  const did: string[] = [];
  let said = '';
  const saidSoFar = () =>
    maskCredentials(said)
      .trim()
      .replace(/\n{3,}/g, '\n\n');

  const outcome = await attend(site, { role: 'talk' }, async ({ agent, workspace, task, overview }) => {
    remember(context, { from: 'you', text: message });
    const { muster } = task;
    const prompt = fillTemplate(template, { muster, overview, transcript, message: fenced(message, 'text') });
    function onText(piece: string) {
      said = lastPart(said + piece, MOST_SAID);
      session.showLive?.(saidSoFar().split('\n'), 'prose');
    }
    function onActivity({ kind, text }: Activity) {
      const short = text.replaceAll(muster, 'muster').replaceAll(`${workspace.dir}/`, '');
      if (kind === 'command') did.push(short);
      if (kind !== 'message') session.say(kind === 'command' ? `$ ${short}` : short);
    }
    return agent.run({ ...task, prompt, onText, onActivity }, workspace);
  });

  const { ending, spend } = outcome;
  const failure = ending === 'finished' ? undefined : clip(outcome.text || ending, 2000);
  const text = saidSoFar() || (failure ? '' : outcome.text);
  const reply = remember(context, { from: 'agent', text, did: did.slice(-MOST_COMMANDS), failure });
  site.signal.throwIfAborted();
  if (failure)
    throw new Refusal('talk-failed', `The agent ended as ${ending}: ${failure}\nYour message is kept.`, [
      'muster talk "Please try again"',
    ]);
  return { ...reply, spend };
}

/** One message and its reply, which is shown live as it grows. Messages take turns, so each sees the ones before. */
export const replyTo = (site: Site, message: string) =>
  withLock(join(site.context.ledger.dir, 'locks', 'talk'), () => exchange(site, maskCredentials(message)), site.signal);
