// Preloaded into each Node process of a check. In a test runner it writes every result to a file that the gate reads.
// It must load on any Node version, and leave every other program as it is.
const { appendFileSync, readFileSync, realpathSync } = require('node:fs');
const path = require('node:path');

const reportFile = process.env.MUSTER_TEST_REPORT;
const shims = path.join(__dirname, 'bin') + path.delimiter;
const { stringify } = JSON;
const records = [];
const messageOf = (error) => (error ? String(error.message ?? error).slice(0, 1000) : undefined);
const result = (names, file, status, error) => records.push({ names, file, status, message: messageOf(error) });

/** Only before and after the tests: in between, one of them may have mocked the file system. */
function write(last) {
  try {
    appendFileSync(reportFile, [...records.splice(0), last].map((record) => `${stringify(record)}\n`).join(''));
  } catch {
    // A probe must never be what fails a test.
  }
}

/** A runner that a test starts is that test's business: nothing below this process reports. */
function begin(runner) {
  delete process.env.MUSTER_TEST_REPORT;
  process.env.PATH = (process.env.PATH ?? '').replace(shims, '');
  process.env.NODE_OPTIONS = (process.env.NODE_OPTIONS ?? '').replace(/--require "[^"]*muster-probes[^"]*" ?/, '');
  write({ begin: runner });
}

function end() {
  const assert = require('node:assert');
  const lets = (judge) => (method) => {
    try {
      judge[method](method === 'ok' ? false : 1, 2);
      return true;
    } catch {
      return false;
    }
  };
  const methods = ['ok', 'equal', 'strictEqual', 'deepEqual', 'deepStrictEqual'];
  write({ end: [assert, assert.strict].some((judge) => methods.some(lets(judge))) ? 'disarmed' : 'whole' });
}

/** Called while the process exits: whether the product ended it, rather than `file`, a test helper or a library. */
function isEndedByProduct(file) {
  const frames = String(new Error().stack).split('\n');
  const caller = frames[frames.findIndex((frame) => frame.includes('at process.exit ')) + 1];
  const inProject = caller.split(process.cwd())[1] ?? caller.split(encodeURI(process.cwd()))[1];
  return (
    inProject !== undefined &&
    !caller.includes(file) &&
    !caller.includes(encodeURI(file)) &&
    !/node_modules|test|spec|\[eval/.test(inProject)
  );
}

/** A script with assertions of its own counts by its exit code, unless the product cut it short. */
function watchScript(file, readSource) {
  process.on('exit', (code) => {
    try {
      if (code === 0 && isEndedByProduct(file) && /\bassert\b/.test(readSource())) begin('script');
    } catch {
      // Its exit code stands.
    }
  });
}

function watchNodeTest(file) {
  const isChild = process.env.NODE_TEST_CONTEXT !== undefined;
  const groups = [];
  let root;
  let stream;
  let running = 0;
  let drained = false;
  let seen = 0;

  const settle = (status) => (test) => {
    const names = [...groups.slice(0, test.nesting), test.name];
    const skipped = test.skip !== undefined || test.todo !== undefined;
    const error = test.details?.error;
    const isGroup = test.details?.type === 'suite';
    if (isGroup && (status === 'passed' || error?.failureType === 'subtestsFailed')) return;
    result(names, file, skipped ? 'skipped' : isGroup ? 'broken' : status, error?.cause ?? error);
  };

  // The root test owns the stream of documented events. Listening to it leaves the project's reporters alone.
  const hook = require('node:async_hooks').createHook({
    init(_id, type, _trigger, resource) {
      if (++seen > 100_000 && !isChild) hook.disable();
      if (type !== 'Test') return;
      root ??= resource;
      if (resource === root || !root.reporter) return;
      hook.disable();
      stream = root.reporter;
      begin('node:test');
      stream.on('test:dequeue', () => running++);
      stream.on('test:start', (test) => groups.splice(test.nesting, groups.length, test.name));
      for (const [event, status] of Object.entries({ 'test:pass': 'passed', 'test:fail': 'failed' })) {
        stream.on(event, settle(status));
        stream.on(event, () => running--);
      }
    },
  });
  hook.enable();

  process.on('beforeExit', () => {
    drained = true;
  });
  process.on('exit', (code) => {
    const loaded = process.moduleLoadList?.includes('NativeModule internal/test_runner/harness');
    if (!stream && !isChild && !loaded) return;
    if (!stream) begin('node:test');
    if (code !== 0) result([], file, 'broken');
    const cutShort = !drained && code === 0 && (stream ? running > 0 : loaded && isEndedByProduct(file));
    if (!cutShort) end();
  });
}

function watchMocha(main) {
  const { prototype } = require(main.replace(/(?<=[\\/]mocha)[\\/](?:bin|lib)[\\/].*/, '')).Runner;
  const { emit } = prototype;
  const statuses = { pass: 'passed', fail: 'failed', pending: 'skipped' };
  let outermost;
  prototype.emit = function (event, test, error) {
    if (event === 'start' && !outermost) {
      outermost = this;
      begin('mocha');
    }
    if (this === outermost && statuses[event]) {
      result(test.titlePath(), test.file, test.type === 'hook' ? 'broken' : statuses[event], error);
    }
    if (this === outermost && event === 'end') end();
    // biome-ignore lint/complexity/noArguments: every argument goes on as it came
    return emit.apply(this, arguments);
  };
}

/** Jest's reporter. */
class JestReporter {
  onRunStart() {
    begin('jest');
  }
  onTestResult(_test, { testFilePath: file, testExecError, testResults }) {
    if (testExecError) result([], file, 'broken', testExecError);
    for (const { ancestorTitles, title, status, failureMessages } of testResults) {
      const settled = status === 'passed' || status === 'failed' ? status : 'skipped';
      result([...ancestorTitles, title], file, settled, failureMessages?.[0]);
    }
  }
  onRunComplete() {
    end();
  }
}
module.exports = Object.assign(JestReporter, { record: { begin, result, end } });

function addReporter(flag, file) {
  const { argv } = process;
  const keepsDefault = argv.some((word) => word.startsWith(flag)) ? [] : [`${flag}=default`];
  argv.splice(argv.includes('--') ? argv.indexOf('--') : argv.length, 0, ...keepsDefault, `${flag}=${file}`);
}

function watch() {
  if (!process.env.PATH?.includes(shims)) process.env.PATH = shims + process.env.PATH;
  const inline = process.execArgv.findIndex((word) => word === '-e' || word === '--eval');
  if (inline >= 0) return watchScript('[eval]', () => process.execArgv[inline + 1]);
  const main = realpathSync(require.resolve(process.argv[1]));
  if (/\/node_modules\/vitest\/vitest\.mjs$/.test(main)) {
    if (!process.argv.includes('list') && !process.argv.includes('bench')) {
      addReporter('--reporter', path.join(__dirname, 'vitest.mjs'));
    }
  } else if (/\/node_modules\/(?:jest(?:-cli)?\/bin\/jest|react-scripts\/scripts\/test)\.js$/.test(main)) {
    addReporter('--reporters', __filename);
  } else if (/\/node_modules\/mocha\/(?:bin\/_?mocha(?:\.js)?|lib\/cli\/cli\.c?js)$/.test(main)) {
    watchMocha(main);
  } else if (!main.includes('/node_modules/') && !process.execArgv.includes('--test')) {
    watchNodeTest(main);
    watchScript(main, () => (/test|spec|check/.test(path.relative('.', main)) ? readFileSync(main, 'utf8') : ''));
  }
}

if (reportFile && require('node:worker_threads').isMainThread) {
  try {
    watch();
  } catch {
    // No script, or a runner laid out in another way: the gate reads its output instead.
  }
}
