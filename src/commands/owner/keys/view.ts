import {
  claimedRecoveries,
  describeRecovery,
  type Enrolment,
  isEnrolledMachine,
  isOwner,
  projectOf,
} from '../../../domain/project/model.ts';
import { isLocked, keyFile, publicKeyIn } from '../../../host/keys.ts';
import { usageError } from '../../../kernel/refusal.ts';
import { indent, oneLine } from '../../../kernel/text.ts';
import type { Context } from '../../../project/context.ts';
import { codeOfKey, type Holder } from '../../../project/enrol-command.ts';

export function keyIn(code: string, ...holders: Holder[]) {
  const [, typed, key] = /^(\w+):([\w-]{43})$/.exec(code.trim()) ?? [];
  const holder = holders.find((each) => each === typed);
  if (holder && key) return { holder, key };
  const forms = holders.map((each) => codeOfKey(each, '<key>')).join(' or ');
  throw usageError(`Give the whole code as Muster prints it: ${forms}.`, ['muster owner']);
}

export async function keysView(context: Context) {
  const state = await context.read();
  const project = projectOf(state);
  const file = keyFile(context.session.env, 'owner');
  const [own, machine] = [file, keyFile(context.session.env, 'machine')].map(publicKeyIn);
  const listed = (holder: Holder, enrolled: Record<string, Enrolment>, here: string | undefined) =>
    Object.entries(enrolled).map(([key, { name, enrolled }]) => ({
      ...{ code: codeOfKey(holder, key), name },
      ...{ since: enrolled.at, here: key === here },
    }));
  return {
    owners: listed('person', project.owners, own),
    machines: listed('machine', project.machines, machine),
    here: { file, owner: isOwner(project, own), locked: isLocked(file), enrolled: isEnrolledMachine(project, machine) },
    recoveries: (project.recoveries ?? []).map(({ order: _, ...recovery }) => recovery),
    claimed: claimedRecoveries(state).map((claim) => ({ ...claim, code: codeOfKey('person', claim.key) })),
  };
}

type Keys = Awaited<ReturnType<typeof keysView>>;

const section = (title: string, lines: string[]) => (lines.length > 0 ? [`${title}:`, indent(lines.join('\n'))] : []);

const enrolledLine = ({ name, code, since, here }: Keys['owners'][number]) =>
  `${oneLine(name)}  ${code}  since ${since.slice(0, 10)}${here ? ' (here)' : ''}`;

function standingHere({ owners, here }: Keys) {
  if (owners.length === 0) return 'There is no owner yet. To become it: muster owner enrol';
  if (here.owner && here.locked) return `The owner's key is in ${here.file}, under a passphrase.`;
  if (here.owner)
    return `The owner's key is in ${here.file}, where any program of yours can read it. To lock it: muster owner lock`;
  return here.enrolled
    ? "This machine is enrolled, and holds no owner's key."
    : 'This machine is not enrolled, so its proofs earn no wins and need a yes. To ask for that: muster owner enrol';
}

export const showKeys = (keys: Keys) =>
  [
    ...section('Owners', keys.owners.map(enrolledLine)),
    ...section('Machines whose receipts count', keys.machines.map(enrolledLine)),
    ...section('Recoveries', keys.recoveries.map(describeRecovery)),
    ...section(
      'Claimed, and not counted here. Anyone who can push can claim this: ask the owner yourself if the code is theirs',
      keys.claimed.map((claim) => `${describeRecovery(claim)}\n  If so: muster owner recover --accept ${claim.code}`),
    ),
    standingHere(keys),
  ].join('\n');
