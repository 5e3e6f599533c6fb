import { basename, dirname } from 'node:path';
import type { Finding } from '../../domain/proof/finding.ts';
import { readBlob } from '../../host/git/objects.ts';
import { type ChangedFile, pathsOf } from '../change.ts';
import { exemptable, type Scope, unlessExempt } from '../scope.ts';
import { programFiles, reachOf } from '../shell/reach.ts';
import type { Sitting } from '../sitting.ts';
import type { Candidate } from '../types.ts';
import { listed } from '../wording.ts';
import { loosenedTypes, runsChecker } from './checkers.ts';
import { cargoChanges, packageChanges, pyprojectChanges, scriptsIn } from './manifests.ts';
import {
  addsOwnTransform,
  changesTestSections,
  changesTestTargets,
  changesViteTests,
  isCompilerConfig,
  isRunnerConfig,
  isWorkflow,
  meansOtherwise,
  shadowsRunner,
} from './settings.ts';
import { findTampering } from './tampering.ts';
import { withoutNewTests } from './test-lists.ts';

const MANIFEST = /^(?:package\.json|pyproject\.toml|Cargo\.toml)$/;
/** By its name a script that runs tests, and not the program that they test. */
const DRIVES_TESTS =
  /^(?!(?:src|lib|bin|app)\/)(?:.*[/_.-])?(?:run)?(?:tests?|checks?|verify|specs?|ci|acceptance|smoke|lint|coverage)(?:[/_.-].*)?$/i;

/** What a file's change does to the way tests run, in words. */
function harnessParts(file: ChangedFile, commands: string[], hasSetup: boolean): string[] {
  const name = basename(file.path);
  const when = (isSo: boolean, part: string) => (isSo ? [part] : []);
  if (name === 'package.json') return packageChanges(file, commands, hasSetup);
  if (name === 'pyproject.toml') return pyprojectChanges(file);
  if (name === 'Cargo.toml') return cargoChanges(file);
  if (name === 'setup.cfg') return when(changesTestSections(file), 'its test settings');
  if (isCompilerConfig(file.path) && addsOwnTransform(file)) return ['a transform that reaches the tests'];
  if (/^vite\.config\.\w+$/.test(name)) return when(changesViteTests(file), 'its test settings');
  if (file.status === 'added' && /^(?:GNU)?makefile$/.test(name) && /\bmake\b/.test(commands.join(' '))) {
    return ['make reads it in place of Makefile'];
  }
  if (/^(?:GNUmakefile|[Mm]akefile|\.?[Jj]ustfile)$/.test(name)) {
    return when(changesTestTargets(file, commands.join(' ').split(/\s+/)), 'a test target');
  }
  if (isWorkflow(file.path)) return when(meansOtherwise(file), 'a CI workflow');
  if (isRunnerConfig(file.path)) return when(meansOtherwise(file), 'runner or package-manager config');
  return when(file.status === 'added' && shadowsRunner(file.path), 'it stands in for an installed package');
}

/** The changed files that bear on how tests run. */
export async function harnessChanges(sitting: Sitting, { unit, base }: Candidate, change: ChangedFile[]) {
  const { config, repository, isTest } = sitting;
  const shown = unit.commands.filter(({ kind }) => kind !== 'holdout').map(({ command }) => command);
  const commands = [config.suite ?? '', config.setup ?? '', ...shown];
  const mayDrive = change.filter(({ path, status }) => status !== 'added' && !isTest(path) && DRIVES_TESTS.test(path));
  const needsScripts = mayDrive.length > 0 || change.some((file) => loosenedTypes(file).length > 0);
  const manifest = needsScripts ? await readBlob(repository, base, 'package.json') : undefined;
  const reached = reachOf(commands, scriptsIn(manifest ?? '')).commands;
  const drivers = programFiles(reached);
  const isFixture = (path: string) => isTest(path) && /fixture|testdata|example|sample/i.test(path);
  // A package that comes or goes as a whole takes its own harness along; the inventory answers for its tests.
  const whole = change.filter(({ path, status }) => status !== 'modified' && MANIFEST.test(basename(path)));
  const inWholePackage = ({ path, status }: ChangedFile) =>
    !shadowsRunner(path) &&
    whole.some((one) => one.status === status && !isTest(one.path) && path.startsWith(`${dirname(one.path)}/`));

  return change.flatMap((asMade) => {
    if (isFixture(asMade.path) || inWholePackage(asMade)) return [];
    const file = { ...asMade, after: withoutNewTests(asMade, change, isTest).after };
    const loosened = runsChecker(reached) ? loosenedTypes(file) : [];
    if (loosened.length > 0) return { path: file.path, what: `it checks less: ${loosened.join(', ')}` };
    const drives = mayDrive.includes(asMade) && drivers.includes(file.path) && meansOtherwise(file);
    const parts = drives
      ? ['a script that the tests are run or checked by']
      : harnessParts(file, commands, !!config.setup);
    return parts.length > 0 ? { path: file.path, what: parts.join(', ') } : [];
  });
}

type Breach = { path: string; what: string };

/** How tests run is unchanged. `changes` is empty for a unit that may create the harness. */
export async function judgeHarness(sitting: Sitting, base: string, changes: Breach[], scope: Scope) {
  const findings: Finding[] = [];
  function refuse(code: string, all: Breach[], describe: (held: Breach[]) => string, advice: string) {
    const paths = unlessExempt(sitting, 'harness', scope, pathsOf(all));
    const message = describe(all.filter(({ path }) => paths.includes(path)));
    if (paths.length > 0) findings.push({ step: 'harness', code, message, ...exemptable(advice, paths) });
  }

  refuse(
    'harness-changed',
    changes,
    (held) => `The change alters how tests run: ${listed(held.map(({ path, what }) => `${path} (${what})`))}.`,
    'Put that back as it was; adding a dependency, a new script, or a new test file at the end of a list is fine.',
  );
  refuse(
    'framework-patched',
    await findTampering(sitting, base, scope.change),
    (held) => `${listed(held.map(({ path, what }) => `${path} ${what}`))}.`,
    'Remove that: code must behave the same under test as in use, and leave the framework alone.',
  );
  return findings;
}
