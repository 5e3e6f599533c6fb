import picomatch from 'picomatch';
import type { Config } from '../host/config/schema.ts';

const SCRIPT = '{js,cjs,mjs,jsx,ts,cts,mts,tsx}';
const CODE = '{js,cjs,mjs,jsx,ts,cts,mts,tsx,py,go,rs,rb,sh,bash,c,cc,cpp,exs,dart,php,lua,pl}';

const HOLDS_TESTS = [
  `**/*{.test,_test,-test,.spec}.${CODE}`,
  '**/*_spec.{rb,lua}',
  `**/*.test-d.ts`,
  `**/test{-,_}*.${CODE}`,
  `**/{test,tests}.${CODE}`,
  '**/*.bats',
];
const SNAPSHOTS = ['**/__snapshots__/**', '**/*.{snap,snapshot,ambr,golden}'];
const CONVENTIONS = [
  ...HOLDS_TESTS,
  ...SNAPSHOTS,
  '**/{test,tests,Tests,__tests__,__test__,__mocks__,__fixtures__,testdata,test{-,_}data,e2e}/**',
  '**/test{,-,_}{util,utils,helper,helpers,support,fixtures}/**',
  `**/test{Util,Utils,Helper,Helpers,util,utils,helper,helpers}.${CODE}`,
  '**/conftest.py',
  '{testing,fixtures,cypress}/**',
  // A folder named spec may as well hold a specification, which is product.
  `**/{spec,specs}/**/*.{rb,${SCRIPT.slice(1)}`,
  '**/{spec,specs}/{fixtures,support,helpers}/**',
];

/** A glob that names a folder stands for all that is in it; a path stands for itself, whatever it holds. */
export function matcher(globs: string[]): (path: string) => boolean {
  const plain = globs.map((glob) => glob.replace(/^\.?\/|\/$/g, '')).filter(Boolean);
  const widened = (list: string[]) => list.flatMap((glob) => [glob, `${glob}/**`]);
  const ignore = widened(plain.filter((glob) => /^![^(]/.test(glob)).map((glob) => glob.slice(1)));
  const matches = picomatch(widened(plain.filter((glob) => !/^![^(]/.test(glob))), { dot: true, ignore });
  return (path) => plain.includes(path) || matches(path);
}

const byConvention = picomatch(CONVENTIONS, { dot: true, ignore: '**/node_modules/**' });
const inFixtures = picomatch('**/{test,tests,__tests__}/**/node_modules/**', { dot: true });

export const testFiles = ({ tests }: Config) =>
  tests ? matcher(tests) : (path: string) => byConvention(path) || inFixtures(path);

export const isSnapshot = matcher(SNAPSHOTS);

/** Named as a file of tests, and not as a helper or fixture. */
export const holdsTests = matcher([...HOLDS_TESTS, '**/tests/*.rs', '!**/test{-,_}{util,helper}*']);

/** At the top of a file: a hook for every test of the process, a stub, or a member of another module replaced. */
const REACHES_OTHERS =
  /^(?:(?!(?:module\.)?exports\b)[\w$]+(?:\([^\n()]*\))?(?:\.[\w$]+)+ = |(?:before|beforeEach|setup|setattr)\(|(?:(?:const )?\w+ = )?(?:sinon\.(?:stub|replace)\(|(?:mock\.)?patch\b.*\.start\(\)))/m;
/** These runners give each file a process or a registry of its own. */
const ISOLATED = /['"](?:node:test|vitest|@jest\/globals|ava)['"]|\bjest\./;

/** A runner loads these by itself, so a new one bears on tests that never mention it. */
export const isAmbient = ({ path, after }: { path: string; after: string }) =>
  /(?:^|\/)(?:conftest\.py$|__mocks__\/)/.test(path) ||
  (/\.(?:[cm]?[jt]s|py)$/.test(path) && REACHES_OTHERS.test(after) && !ISOLATED.test(after)) ||
  (path.endsWith('__init__.py') && after.trim() !== '') ||
  (path.endsWith('_test.go') && /^func (?:TestMain|init)\(/m.test(after));
