import type { BriefView } from '../../src/commands/planning/brief-view.ts';
import { EXIT } from '../../src/kernel/refusal.ts';
import type { RunReport } from '../../src/runner/report.ts';
import { capital } from '../parts/format.ts';
import type { Answer } from './call.ts';
import type { DataOf } from './commands.ts';
import { createStore } from './store.ts';

export interface Notice {
  title: string;
  /** The command's progress, and then what is left to say of its end. */
  detail?: string | undefined;
  state: 'working' | 'done' | 'attention';
  /** The events that would be annulled, latest first. */
  undo?: string[] | undefined;
  /** A unit or brief that is now free to be built. */
  build?: string | undefined;
  inInbox?: boolean;
}

/** Outside the control that began it, since that often goes with the first event that the command writes. */
export const notice = createStore<Notice | undefined>(undefined);

/** A command names at most this many of its events. */
const MOST_EVENTS_NAMED = 5;
const MOST_UNITS_TOLD = 3;

interface Told {
  undo?: string;
  events?: string[];
  plan?: BriefView;
  units?: (RunReport['units'][number] | string)[];
  progress?: DataOf<'outcome'>['progress'] | string;
}

/** All of an act or none of it: half an undone edit would leave both its versions standing. */
const undoOf = ({ undo, events = [] }: Told) =>
  events.length < MOST_EVENTS_NAMED && undo?.endsWith(` ${events.at(-1)}`) ? events.toReversed() : undefined;

function tell(units: RunReport['units']) {
  const lines = units.slice(0, MOST_UNITS_TOLD).map(({ outcome, message }) => `${outcome.slice(0, 80)}: ${message}`);
  return [...lines, ...(units.length > lines.length ? [`And ${units.length - lines.length} more.`] : [])].join('\n');
}

/** How a command ended, in the page's words. `title` is for when it did all that was meant. */
export function noticeOf({ data, exit, text }: Extract<Answer<object>, { ok: true }>, title: string): Notice {
  const { plan, units = [], progress }: Told = data;
  const attention = (title: string, detail: string): Notice => ({ title, detail, state: 'attention' });
  const ran = units.filter((unit) => typeof unit !== 'string');
  const those = (...reasons: string[]) => ran.filter(({ reason }) => reasons.includes(reason));
  if (plan?.status === 'halted')
    return attention(`The plan falls short: it scored ${plan.score} of 100`, plan.gaps.join('\n'));
  if (typeof progress === 'object' && progress.state === 'unavailable')
    return attention('The measure gave no number', capital(progress.text));
  if (those('delivery-held').length > 0) return attention('Not delivered', tell(those('delivery-held')));
  if (exit === EXIT.owner) return { title: 'It waits in your inbox', state: 'done', inInbox: true };
  if (exit !== EXIT.done) {
    const failed = ran.filter(({ terminal }) => terminal !== 'Succeeded');
    if (failed.length > 0 && failed.length === those('stopped').length) return { title: STOPPED, state: 'done' };
    return attention('Not finished', tell(failed) || text.trim());
  }
  if (those('pull-request-open').length > 0)
    return { title: 'A pull request is open', detail: tell(those('pull-request-open')), state: 'done' };
  return { title, state: 'done', undo: undoOf(data) };
}

export const STOPPED = 'Stopped; its work is kept';
