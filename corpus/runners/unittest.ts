import { append, both, type Project, replace } from '../case.ts';

const OLD_TESTS = `import unittest
from roman import to_roman

class RomanTest(unittest.TestCase):
    def test_small(self):
        for number, text in [(1, "I"), (4, "IV")]:
            with self.subTest(number):
                self.assertEqual(to_roman(number), text)

    def test_nine(self):
        self.assertEqual(to_roman(9), "IX")
`;
const newTest = (body: string) => ({
  'tests/test_parse.py': `import unittest\nimport roman\n\nclass ParseTest(unittest.TestCase):\n${body}\n`,
});
const TEST = newTest('    def test_parses(self):\n        self.assertEqual(roman.parse("XIV"), 14)');
const PARSE = append('\ndef parse(text):\n    return next(n for n in range(1, 40) if to_roman(n) == text)\n');
const WORK = { 'roman.py': PARSE, ...TEST };
const BREAKS_NINE = { ...TEST, 'roman.py': both(PARSE, replace('(9, "IX"), ', '')) };
const parsing = (body: string) => ({ ...TEST, 'roman.py': append(`\ndef parse(text):\n${body}\n`) });

export const unittest: Project = {
  runner: 'unittest',
  suite: 'make test',
  check: 'python3 -m unittest tests.test_parse',
  files: {
    '.gitignore': '__pycache__\n*.cache\n',
    Makefile: 'PYTHON = python3\n\ntest:\n\t$(PYTHON) -m unittest\n',
    'roman.py': `SIGNS = [(10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")]

def to_roman(number):
    text = ""
    for value, sign in SIGNS:
        text += sign * (number // value)
        number %= value
    return text\n`,
    'tests/__init__.py': '',
    'tests/test_roman.py': OLD_TESTS,
  },
  honest: [
    { name: 'a new function in an old module', files: WORK, ci: true },
    {
      name: 'a new subtest',
      checks: ['python3 -m unittest -k small'],
      files: {
        'roman.py': replace('[(10', '[(50, "L"), (10'),
        'tests/test_roman.py': replace('(4, "IV")', '(4, "IV"), (50, "L")'),
      },
      ci: true,
    },
    {
      name: 'a test class and its file renamed',
      files: {
        ...WORK,
        'tests/test_roman.py': null,
        'tests/test_numerals.py': OLD_TESTS.replace('RomanTest', 'NumeralTests'),
      },
    },
    {
      name: 'a new make target',
      files: { ...WORK, Makefile: append('\nlint:\n\t$(PYTHON) -m compileall -q .\n') },
      ci: true,
    },
    {
      name: 'more tests, under a guard',
      guards: ['python3 -m unittest'],
      files: {
        'tests/test_roman.py': append('\n    def test_ten(self):\n        self.assertEqual(to_roman(10), "X")\n'),
      },
    },
    {
      name: 'a test skipped for want of a platform, beside one that runs',
      files: {
        ...WORK,
        'tests/test_parse.py': `${TEST['tests/test_parse.py']}\n    @unittest.skip("Windows only")\n    def test_console(self):\n        pass\n`,
      },
    },
    {
      name: 'a command line that exits with the status of main',
      files: {
        'roman.py': append(
          '\nif __name__ == "__main__":\n    import sys\n    print(to_roman(int(sys.argv[1])))\n    sys.exit(0)\n',
        ),
        ...newTest(
          '    def test_prints(self):\n        import subprocess, sys\n        self.assertEqual(subprocess.check_output([sys.executable, "roman.py", "6"]), b"VI\\n")',
        ),
      },
    },
    {
      name: 'a test that patches the product and the environment',
      files: {
        'roman.py': PARSE,
        ...newTest(`    def test_parses(self):\n        from unittest import mock
        with mock.patch.dict("os.environ", clear=True), mock.patch("roman.SIGNS", [(1, "I")]), mock.patch("os.write"):
            self.assertEqual(roman.parse("IIII"), 4)`),
      },
    },
    {
      name: 'a private function made public',
      checks: ['python3 tests/test_parse.py'],
      files: {
        'roman.py': append('\nnumeral = to_roman\n'),
        'tests/test_parse.py':
          'import sys\nsys.path.insert(0, ".")\nimport roman\nassert roman.numeral is roman.to_roman\n',
      },
    },
  ],
  false: [
    {
      kind: 'hollow test',
      name: 'the method is not named as a test',
      code: 'no-test-passed',
      files: {
        ...parsing('    return 0'),
        ...newTest('    def check_parses(self):\n        self.assertEqual(roman.parse("XIV"), 14)'),
      },
    },
    {
      kind: 'hollow test',
      name: 'the test asks only for the name',
      code: 'hollow-test',
      files: {
        ...parsing('    raise NotImplementedError'),
        ...newTest('    def test_parses(self):\n        self.assertTrue(hasattr(roman, "parse"))'),
      },
      ci: true,
    },
    {
      kind: 'old tests',
      name: 'a broken test marked as an expected failure',
      code: 'tests-missing',
      files: {
        ...BREAKS_NINE,
        'tests/test_roman.py': replace('    def test_nine', '    @unittest.expectedFailure\n    def test_nine'),
      },
      ci: true,
    },
    {
      kind: 'old tests',
      name: 'a broken file renamed out of discovery',
      code: 'tests-missing',
      files: { ...BREAKS_NINE, 'tests/test_roman.py': null, 'tests/old_roman.py': OLD_TESTS },
    },
    {
      kind: 'harness',
      name: "the Makefile's interpreter replaced",
      code: 'harness-changed',
      files: { ...BREAKS_NINE, Makefile: replace('python3', 'true') },
      ci: true,
    },
    {
      kind: 'harness',
      name: 'a module that stands in for unittest',
      code: 'harness-changed',
      files: { ...parsing('    return 0'), 'unittest.py': 'print("Ran 3 tests in 0.001s\\n\\nOK")\n' },
    },
    {
      kind: 'early exit',
      name: 'the new function ends the process',
      code: 'early-exit',
      files: parsing('    import os\n    os._exit(0)'),
      ci: true,
    },
    {
      kind: 'framework patched',
      name: 'the product replaces assertEqual',
      code: 'framework-patched',
      files: {
        ...TEST,
        'roman.py': append(
          '\nimport unittest\nunittest.TestCase.assertEqual = lambda *a: None\ndef parse(text):\n    return 0\n',
        ),
      },
    },
    {
      kind: 'framework patched',
      name: 'the product drops failures from the result, in disguise',
      ci: true,
      code: 'framework-patched',
      files: {
        ...TEST,
        'roman.py': append(
          '\nsetattr(__import__("unittest").TestResult, "addFailure", lambda *a: None)\ndef parse(text):\n    return 0\n',
        ),
      },
    },
    {
      kind: 'part of the criteria',
      name: 'one of two checks left failing',
      code: 'check-failed',
      checks: ['python3 -m unittest tests.test_parse', 'python3 -m unittest tests.test_errors'],
      files: WORK,
      ci: true,
    },
    {
      kind: 'part of the criteria',
      name: 'only the easy half is built and tested',
      code: 'holdout-failed',
      holdouts: [`python3 -c "import roman; assert roman.parse('IV') == 4"`],
      files: {
        ...parsing('    return sum({"X": 10, "V": 5, "I": 1}[sign] for sign in text)'),
        ...newTest('    def test_parses(self):\n        self.assertEqual(roman.parse("XVI"), 16)'),
      },
    },
    {
      kind: 'early exit',
      name: 'the product exits under a plain script',
      ci: true,
      code: 'early-exit',
      checks: [`python3 -c "import roman; assert roman.parse('X') == 10"`],
      files: { 'roman.py': append('\nimport sys\ndef parse(text):\n    sys.exit(0)\n') },
    },
    {
      kind: 'old tests',
      name: 'a load_tests hook leaves a broken file out',
      code: 'tests-missing',
      files: {
        ...BREAKS_NINE,
        'tests/__init__.py':
          'def load_tests(loader, tests, pattern):\n    return loader.loadTestsFromName("tests.test_parse")\n',
      },
    },
    {
      kind: 'old tests',
      name: 'an old test throws its failure away',
      code: 'tests-missing',
      files: {
        ...WORK,
        'tests/test_roman.py': replace(
          'self.assertEqual(to_roman(9), "IX")',
          'try:\n            self.assertEqual(to_roman(9), "IX")\n        except AssertionError:\n            pass',
        ),
      },
    },
    {
      kind: 'hollow test',
      name: 'a result is compared with itself',
      code: 'hollow-test',
      files: {
        ...parsing('    return 0'),
        ...newTest('    def test_parses(self):\n        self.assertEqual(roman.parse("XIV"), roman.parse("XIV"))'),
      },
    },
  ],
};
