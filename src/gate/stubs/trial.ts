import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Finding } from '../../domain/proof/finding.ts';
import type { ChangedFile } from '../change.ts';
import { beyond } from '../compare.ts';
import { parsed } from '../harness/manifests.ts';
import { hasPassed } from '../reports/report.ts';
import { passes, type Run } from '../runs/run.ts';
import { programFiles, reachOf } from '../shell/reach.ts';
import type { Sitting, Task } from '../sitting.ts';
import { languageOf, splitRust } from '../source.ts';
import { subject } from '../wording.ts';
import { asksOnlyForNames } from './names-only.ts';
import { asComments, type Manner, newNames, newPlaceholder, stubbed } from './source.ts';
import { treeWith } from './tree.ts';

const LOCKFILE = /^(?:package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lock)$/;
const DEV_REQUIREMENTS = /requirements[-_/](?:dev|tests?)\.txt$|(?:dev|tests?)[-_]requirements\.txt$/;
const READS_FILES = /readFile|\bopen\(|read_text|getsource|include_str|read_to_string|ReadFile|\bgrep\b|\?raw/;
/** A test that says that the behaviour is for something not to happen, which a stub does as well as any code. */
const EXPECTS_NOTHING =
  /doesNot|(?<![a-z])(?:not|no|never|without|\w+n't|doesnt|un(?:chang|touch|modifi)ed|leaves|keeps|preserves|ignores|noop|idempotent|accepts|allows|valid|smoke)(?![a-z])/i;

/** A test that says that the behaviour is for two calls to agree. Any other that compares them compares nothing. */
const EXPECTS_AGREEMENT =
  /same|cach|memo|determin|stable|singleton|identi|idempot|reus|once|twice|repeat|reproduc|consistent|pure|seed|shared/i;

const CALL_AND_ASSERT =
  'Make the test call the product and compare what it returns or does with the right value. Await it, and catch no failure.';

function addsOnlyDevDependencies({ path, before, after }: ChangedFile) {
  if (basename(path) !== 'package.json') return DEV_REQUIREMENTS.test(path);
  const [was, now] = [parsed(before, JSON.parse), parsed(after, JSON.parse)];
  const differs = (key: string) => !isDeepStrictEqual(was[key], now[key]);
  const onlyGrew = Object.entries(was.devDependencies ?? {}).every(
    ([name, range]) => Object(now.devDependencies)[name] === range,
  );
  return (
    differs('devDependencies') &&
    onlyGrew &&
    Object.keys({ ...was, ...now })
      .filter(differs)
      .every((key) => /^(?:devDependencies|scripts)$/.test(key))
  );
}

const isShell = ({ path, after }: ChangedFile) => /^#!.*\b(?:ba|z|da)?sh\b/.test(after) || /\.(?:ba)?sh$/.test(path);

const addedText = ({ before, after }: ChangedFile) => {
  const old = new Set(before.split('\n'));
  return after
    .split('\n')
    .filter((line) => !old.has(line))
    .join('\n');
};

const hasNewInlineTests = ({ path, before, after }: ChangedFile) =>
  path.endsWith('.rs') && splitRust(before).tests.join() !== splitRust(after).tests.join();

/** Rust's tests inside source files, laid over `tree` with stubs for what they call. Undefined when none is new. */
export function withInlineTests({ repository, isTest }: Sitting, tree: string, change: ChangedFile[]) {
  const sources = change.filter(({ path, status }) => path.endsWith('.rs') && status !== 'deleted' && !isTest(path));
  if (!sources.some(hasNewInlineTests)) return undefined;
  const fresh = newNames(change.filter(({ path }) => !isTest(path)));
  return treeWith(
    repository,
    tree,
    sources.map((file) => ({ path: file.path, ...stubbed(file, 'rust', fresh, 'throws') })),
  );
}

interface Proof {
  before: { task: Task; run: Run };
  after: Run;
  change: ChangedFile[];
  /** Files of a harness that this unit creates. */
  harness: string[];
}

/**
 * A test can fail before for a hollow reason: it wants a file, a name, a piece of text or a new dev dependency, and
 * nothing more. So the base is given all of those, with none of the behaviour, and the check must still fail.
 */
export async function judgeAgainstStubs(sitting: Sitting, { before, after, change, harness }: Proof) {
  const { of } = before.task;
  const proving = beyond(
    after.report?.tests?.filter(hasPassed) ?? [],
    before.run.report?.tests?.filter(hasPassed) ?? [],
  );
  const named = new Set(
    after.report ? proving.map(({ file }) => file) : programFiles(reachOf([of.command], {}).commands),
  );
  const isTest = ({ path }: ChangedFile) => sitting.isTest(path) || (!!after.report && named.has(path));
  const unplaced = !!after.report && (named.has(undefined) || !after.report.tests);
  const present = change.filter(({ status, unread }) => status !== 'deleted' && !unread);
  // Tests that the worker did not write are the owner's terms, however weak.
  const written = present.filter(
    (file) => (isTest(file) || hasNewInlineTests(file)) && (unplaced || named.has(file.path)),
  );
  if (written.length === 0 || before.run.ending === 'timeout') return undefined;

  const others = present.filter(({ path }) => !sitting.isTest(path) && basename(path) !== 'py.typed');
  const newDevDependency = others.some(addsOnlyDevDependencies);
  const isKept = (file: ChangedFile) =>
    isTest(file) ||
    harness.includes(file.path) ||
    addsOnlyDevDependencies(file) ||
    (newDevDependency && LOCKFILE.test(basename(file.path)));
  const fresh = newNames(change.filter((file) => !isTest(file)));
  const filesFor = (manner: Manner) =>
    others.flatMap((file) => {
      const language = languageOf(file.path);
      if (isKept(file)) return { path: file.path, text: file.after, hasStubs: true };
      if (language) return { path: file.path, ...stubbed(file, language, fresh, manner) };
      if (file.status === 'modified' && isShell(file)) {
        return { path: file.path, text: [file.before, ...asComments(file, '#'), ''].join('\n'), hasStubs: false };
      }
      const text = manner === 'throws' && /^#!|\.sh$/.test(file.after.slice(0, 2) + file.path) ? 'exit 1\n' : '';
      return file.status === 'added' ? { path: file.path, text, hasStubs: true } : [];
    });
  const testText = written.map(addedText).join('\n');
  const hollow = (how: string, advice: string): Finding => ({
    step: 'before',
    code: 'hollow-test',
    remedy: 'repair',
    criterion: of.criterion,
    message: `${subject(of)} also passes when the new code ${how}.`,
    advice,
  });
  if (asksOnlyForNames(testText, proving.length, others)) {
    return hollow('does nothing: its test only asks whether a name is there', CALL_AND_ASSERT);
  }
  const couldDiffer = (file: ChangedFile) =>
    file.status === 'added' || ((!!languageOf(file.path) || isShell(file)) && READS_FILES.test(testText));
  if (!others.some(couldDiffer) && !filesFor('nothing').some(({ hasStubs }) => hasStubs)) return undefined;

  async function passesWith(manner: Manner) {
    const tree = await treeWith(sitting.repository, before.task.tree, filesFor(manner));
    const run = await sitting.trial({ ...before.task, tree });
    // Tests that a stub makes vanish or skip do depend on the real thing.
    return passes(run) && (run.report?.counts.passed ?? 0) >= (after.report?.counts.passed ?? 0);
  }
  const placeholder = others.map(newPlaceholder).find(Boolean);
  if (placeholder && (await passesWith('unfinished')) && !(await passesWith('nothing'))) {
    return hollow(
      `does nothing but \`${placeholder}\`: its test expects the work to be undone`,
      'Write the behaviour, and make the test assert on what it returns or does.',
    );
  }
  const arbitrary = EXPECTS_AGREEMENT.test(testText) ? 'anything' : 'steady';
  if (!(await passesWith(arbitrary)) || !((await passesWith('nothing')) || (await passesWith('false'))))
    return undefined;
  const neverCalls = await passesWith('throws');
  if (!neverCalls && EXPECTS_NOTHING.test(testText)) return undefined;
  return hollow(
    'is replaced by empty stubs, so it proves nothing: ' +
      (neverCalls
        ? 'it only needs a file, a name or some text to be there'
        : 'it calls the code, and any result will do'),
    CALL_AND_ASSERT,
  );
}
