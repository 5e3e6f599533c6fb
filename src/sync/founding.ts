import { machineEnrolled, ownerFounded } from '../domain/project/events.ts';
import { git } from '../host/git/run.ts';
import { Refusal } from '../kernel/refusal.ts';
import { count, shellWord } from '../kernel/text.ts';
import { counts, type Event } from '../ledger/event.ts';
import { type Pins, pinsOf } from '../ledger/pins.ts';
import type { Reader } from '../ledger/reader.ts';
import { type Copy, PIN_NAMES, pinPath } from './branch.ts';
import { BRANCH, putBack, type Remote } from './remote.ts';

const PAGE = 2000;
const ENROLMENTS = [ownerFounded, machineEnrolled].map(({ definition }) => definition.type);

/** Pins that both sides have, with different values. */
export const rivalPins = (ours: Pins, theirs: Pins) =>
  PIN_NAMES.filter((name) => ours[name] && theirs[name] && ours[name] !== theirs[name]);

/** An owner of another founding is no owner of this one. */
export const mergedPins = (ours: Pins, theirs: Pins): Pins =>
  rivalPins(ours, theirs).includes('project') ? theirs : { ...ours, ...theirs };

const adoptHint = ({ name }: Remote) => `muster sync --remote ${shellWord(name)} --adopt`;

/** A pin is written once. One that changed after this clone took it, or at any time in the branch's history, is refused. */
export async function requireFirstPins(remote: Remote, copy: Copy, ours: Pins, accepted: () => Promise<Copy>) {
  const { repository, name } = remote;
  const news = PIN_NAMES.filter((pin) => copy.pins[pin] !== ours[pin]);
  if (!copy.commit || news.length === 0) return;
  const before = await accepted();
  const edits = ['log', '-1', '--format=%h', '--no-patch', '-m', '--full-history', '--no-renames', '--diff-filter=MDT'];
  const edit = (await git(repository, [...edits, copy.commit, '--', ...news.map(pinPath)])).trim();
  if (!edit && rivalPins(before.pins, copy.pins).length === 0) return;
  throw new Refusal(
    'rewritten-founding',
    `The branch ${BRANCH} on ${name} names another project or first owner than it did${edit && `, since ${edit}`}. Nothing was taken from it.`,
    [...(before.commit ? [putBack(remote)] : []), adoptHint(remote)],
  );
}

/** The subjects of signed events, enrolments aside, that would stop counting under the branch's pins. */
function voidedBy(rivals: string[], state: Reader) {
  const wouldFall = ({ sig, type, by }: Event) =>
    sig && !ENROLMENTS.includes(type) && (rivals.includes('project') || by !== 'muster');
  const subjects: string[] = [];
  for (let offset = 0; offset < state.length; offset += PAGE)
    for (const entry of state.latest({ limit: PAGE, offset }))
      if (counts(entry) && wouldFall(entry.event)) subjects.push(entry.event.subject);
  return subjects;
}

/** For a clone that founded a ledger of its own before it first synced. */
export function requireNothingVoided(remote: Remote, copy: Copy, state: Reader) {
  const rivals = rivalPins(pinsOf(state), copy.pins);
  const voided = rivals.length > 0 ? voidedBy(rivals, state) : [];
  if (voided.length === 0) return;
  const subjects = [...new Set(voided)];
  const named = `${subjects.slice(0, 10).join(', ')}${subjects.length > 10 ? ` and ${subjects.length - 10} more` : ''}`;
  throw new Refusal(
    'rival-ledger',
    `This clone and the ledger on ${remote.name} ${rivals.includes('project') ? 'were started apart' : 'have different first owners'}, and a signature holds only for its own. ` +
      `Joining keeps every unit and record, but ${count(voided.length, 'signed event')} (proofs, approvals, deliveries) would stop counting, on ${named}. ` +
      'Code that was delivered stays in git. The owner can choose to join even so.',
    [adoptHint(remote)],
  );
}
