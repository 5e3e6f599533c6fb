import type { Finding } from '../domain/proof/finding.ts';
import { commandsRunBy } from './before.ts';
import { type ChangedFile, pathsOf } from './change.ts';
import type { Judged } from './commands.ts';
import { changesChecker, runsChecker } from './harness/checkers.ts';
import { passes } from './runs/run.ts';
import { exemptable, type Scope, unlessExempt } from './scope.ts';
import type { Place, Sitting } from './sitting.ts';
import { treeWith } from './stubs/tree.ts';
import { listed, subject, tellingOutput } from './wording.ts';

const SILENCES =
  /@ts-(?:nocheck|ignore|expect-error)|(?:es|ox|style)lint-disable|(?:biome|prettier)-ignore|\b(?:c8|v8|istanbul|node:coverage) (?:ignore|disable)|\b(?:type|mypy|pyright): ?ignore|\bnoqa\b|\b(?:pylint: ?|shellcheck )disable|pragma: no cover|\bnolint\b|#!?\[allow\(.*/g;

/** A file without the silencing that the change gave it. Undefined when it has none. */
function unsilenced(file: ChangedFile) {
  const { before, after, status } = file;
  if (changesChecker(file)) return before;
  const marks = (text: string) => text.match(SILENCES)?.length ?? 0;
  if (status !== 'modified' || /\.(?:md|rst|txt)$/.test(file.path) || marks(after) <= marks(before)) return undefined;
  const old = new Set(before.split('\n'));
  return after
    .split('\n')
    .map((line) => (old.has(line) ? line : line.replace(SILENCES, '')))
    .join('\n');
}

/** Where a check failed for a type checker, a linter or a coverage gate, that must be satisfied and not silenced. */
export async function judgeSilenced(sitting: Sitting, check: Judged, base: Place, scope: Scope): Promise<Finding[]> {
  const { task, run, before } = check;
  const provedByTests = !!before?.report?.counts.failed || (!!run.report && !before?.report);
  if (!before || provedByTests) return [];
  const files = scope.change.flatMap((file) => {
    const text = sitting.isTest(file.path) || file.unread ? undefined : unsilenced(file);
    return text === undefined ? [] : { path: file.path, text };
  });
  if (files.length === 0 || !runsChecker(await commandsRunBy(sitting, { ...task, ...base }))) return [];
  const bare = await sitting.trial({ ...task, tree: await treeWith(sitting.repository, task.tree, files) });
  const paths = passes(bare) ? [] : unlessExempt(sitting, 'harness', scope, pathsOf(files));
  if (paths.length === 0) return [];
  return [
    {
      step: 'harness',
      code: 'checker-silenced',
      criterion: task.of.criterion,
      message: `${subject(task.of)} passes only with the new ignore comments or settings in ${listed(paths)}.`,
      output: tellingOutput(bare),
      ...exemptable('Take those out, and mend what the command then reports.', paths),
    },
  ];
}
