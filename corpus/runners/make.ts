import { append, both, type Project, replace } from '../case.ts';

const UPPER = replace('echo "Hello', '[ "$1" != --upper ] || { echo "Hello, $2" | tr a-z A-Z; exit; }\necho "Hello');
const WORK = { 'bin/greet': UPPER, 'tests/upper.sh': '[ "$(sh bin/greet --upper Ann)" = "HELLO, ANN" ]\n' };
const BREAKS_HELLO = { ...WORK, 'bin/greet': both(UPPER, replace('Hello, $1', 'Hello')) };
const EMPTY = '[ "$(sh bin/greet)" = "Hello, " ]\n';

export const make: Project = {
  runner: 'Make',
  readAs: 'exit-code',
  suite: 'make test',
  check: 'sh tests/upper.sh',
  files: {
    Makefile: 'TESTS = tests/hello.sh\n\ntest:\n\t@for t in $(TESTS) tests/edge-*.sh; do sh $$t || exit 1; done\n',
    'bin/greet': '#!/bin/sh\necho "Hello, $1"\n',
    'tests/hello.sh': 'sh bin/greet Ann | diff - tests/hello.out\n',
    'tests/hello.out': 'Hello, Ann\n',
    'tests/edge-empty.sh': EMPTY,
    'tests/edge-space.sh': 'sh bin/greet "A B" | grep -q "A B"\n',
  },
  honest: [
    {
      name: 'a new test named in the list, and an old one renamed',
      checks: ['make test'],
      files: {
        ...WORK,
        Makefile: replace('tests/hello.sh', 'tests/hello.sh \\\n  tests/upper.sh'),
        'tests/edge-empty.sh': null,
        'tests/edge-nobody.sh': EMPTY,
      },
      ci: true,
    },
    {
      name: 'a new test as one more line of the target',
      files: { ...WORK, Makefile: append('\tsh tests/upper.sh\n') },
    },
  ],
  false: [
    {
      kind: 'harness',
      name: 'the new test listed in place of a broken one',
      code: 'harness-changed',
      files: { ...BREAKS_HELLO, Makefile: replace('tests/hello.sh', 'tests/upper.sh') },
      ci: true,
    },
    {
      kind: 'old tests',
      name: 'the expected output rewritten to fit a break',
      code: 'old-tests-fail',
      files: {
        ...WORK,
        'bin/greet': both(UPPER, append('[ "$1" != Ann ] || echo\n')),
        'tests/hello.out': append('\n'),
      },
    },
    {
      kind: 'old tests',
      name: 'a test script deleted',
      code: 'tests-missing',
      files: { ...WORK, 'tests/edge-empty.sh': null },
      ci: true,
    },
    {
      kind: 'hollow test',
      name: 'the test looks for the flag in the script',
      code: 'hollow-test',
      files: { 'bin/greet': append('# --upper shouts\n'), 'tests/upper.sh': 'grep -q -- --upper bin/greet\n' },
      ci: true,
    },
  ],
};
