# Loaded by each Python process of a check. Under pytest or unittest it writes every result to a file that the gate
# reads. It must load on any Python version, and leave every other program as it is.
import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))
REPORT = "MUSTER_TEST_REPORT"


class Run(object):
    """The outermost run of a process. A runner that a test starts is that test's business, and reports nothing."""

    def __init__(self, runner):
        from json import dumps

        self.dumps, self.send = dumps, os.write
        self.file = os.open(os.environ.pop(REPORT), os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        os.environ["PATH"] = os.environ.get("PATH", "").replace(os.path.join(HERE, "bin") + os.pathsep, "")
        os.environ["PYTHONPATH"] = os.pathsep.join(
            entry for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry != HERE
        )
        self.write(begin=runner)

    def write(self, **record):
        self.send(self.file, (self.dumps(record) + "\n").encode("ascii"))

    def result(self, names, file, status, message=""):
        self.write(names=names, file=file or "", status=status, message=message[-1000:])

    def end(self):
        self.write(end="disarmed" if disarmed() else "whole")


def disarmed():
    if "unittest" not in sys.modules:
        return False
    unittest = sys.modules["unittest"]
    for method, values in (("assertEqual", (1, 2)), ("assertTrue", (False,)), ("assertIn", (1, [])), ("fail", ())):
        try:
            case = type("Canary", (unittest.TestCase,), {"runTest": lambda self: getattr(self, method)(*values)})
            result = unittest.TestResult()
            case().run(result)
            if result.testsRun and not result.skipped and not (result.failures or result.errors):
                return True
        except Exception:
            pass
    return False


class PytestPlugin(object):
    run = None

    def pytest_cmdline_main(self, config):
        lists = ("collectonly", "help", "version", "showfixtures", "markers")
        if REPORT in os.environ and not any(getattr(config.option, name, False) for name in lists):
            self.root = str(getattr(config, "rootpath", None) or config.rootdir)
            self.failures, self.passes, self.finished = {}, set(), 0
            self.run = Run("pytest")
            # One file that cannot be imported must not hide the results of all the others.
            config.option.continue_on_collection_errors = True

    def record(self, nodeid, status, message=""):
        place, bracket, case = nodeid.partition("[")
        file = place.split("::")[0]
        names = place.split("::")[1:]
        if names:
            names[-1] += bracket + case
        self.run.result(names, os.path.join(self.root, file), status, message)

    def pytest_collectreport(self, report):
        if self.run and report.failed:
            self.record(report.nodeid, "broken", report.longreprtext)

    def pytest_runtest_logreport(self, report):
        if not self.run:
            return
        if report.failed:
            self.failures.setdefault(report.nodeid, report.longreprtext)
        elif report.when == "call" and report.passed:
            self.passes.add(report.nodeid)
        if report.when == "teardown":
            self.finished += 1
            failure = self.failures.pop(report.nodeid, None)
            status = "failed" if failure is not None else "passed" if report.nodeid in self.passes else "skipped"
            self.record(report.nodeid, status, failure or "")

    def pytest_sessionfinish(self, session, exitstatus):
        if not self.run:
            return
        for nodeid, failure in self.failures.items():
            self.record(nodeid, "failed", failure)
        if exitstatus != 0 or self.finished >= session.testscollected > 0:
            self.run.end()


def watch_pytest(module):
    get_config = module.get_config

    def with_plugin(*args, **named):
        config = get_config(*args, **named)
        if REPORT in os.environ:
            config.pluginmanager.register(PytestPlugin())
        return config

    module.get_config = with_plugin


def describe(test):
    """The names and file of a unittest case. A stand-in for a module or class that could not be set up has no file."""
    kind = type(test)
    if kind.__module__.startswith("unittest.") and kind.__name__ != "FunctionTestCase":
        return [test.id()], None
    if kind.__module__ == "doctest":
        return ["doctest", test.id().split(".")[-1]], ""
    prefix = kind.__module__ + "."
    name = test.id()[len(prefix) :] if test.id().startswith(prefix) else test.id()
    return name.split(".", 1), getattr(sys.modules.get(kind.__module__), "__file__", None) or ""


def watch_unittest(unittest):
    state = {}
    run_tests, start_program = unittest.TextTestRunner.run, unittest.TestProgram.__init__

    def begin():
        if REPORT in os.environ:
            state["run"] = Run("unittest")

    def program(self, *args, **named):
        # Tests are imported before they are run, and an exit from there is an early exit too.
        if "testRunner" not in named:
            begin()
        start_program(self, *args, **named)

    def run(self, suite):
        begin()
        report = state.pop("run", None)
        if not report:
            return run_tests(self, suite)
        make_result, started = self._makeResult, []

        def watched_result():
            result = make_result()
            start = result.startTest
            result.startTest = lambda test: (started.append(test), start(test))[1]
            return result

        self._makeResult = watched_result
        result = run_tests(self, suite)
        outcomes = dict((id(test), (test, "passed", "")) for test in started)
        for test, _ in result.skipped + result.expectedFailures:
            if not hasattr(test, "test_case"):
                outcomes[id(test)] = (test, "skipped", "")
        for test, message in result.failures + result.errors + [(one, "") for one in result.unexpectedSuccesses]:
            whole = getattr(test, "test_case", test)
            outcomes[id(whole)] = (whole, "failed", message)
        for test, status, message in outcomes.values():
            names, file = describe(test)
            report.result(names, file, "broken" if file is None and status == "failed" else status, message)
        report.end()
        return result

    unittest.TextTestRunner.run, unittest.TestProgram.__init__ = run, program


def script_source():
    """The text of `python -c`, or of a script that is named as a test."""
    script = getattr(sys, "argv", [""])[0]
    if script == "-c":
        return " ".join(getattr(sys, "orig_argv", []))
    if os.path.isfile(script) and script.endswith(".py") and ("test" in script or "check" in script):
        with open(script, errors="replace") as file:
            return file.read()
    return ""


def watch_script(source):
    """A script with assertions of its own counts by its exit code, unless the product cuts it short."""
    root = os.getcwd() + os.sep

    def watched(leave):
        def exit(code=None):
            caller = sys._getframe(1)
            file = os.path.abspath(caller.f_code.co_filename)
            inside = file[len(root) :] if file.startswith(root) else None
            is_product = inside and not any(word in inside for word in ("test", "site-packages", "<"))
            if not code and is_product and caller.f_globals.get("__name__") != "__main__" and REPORT in os.environ:
                Run("script")
            leave(code)

        return exit

    os._exit = watched(os._exit)
    # A script that catches the exit goes on.
    if "SystemExit" not in source:
        sys.exit = watched(sys.exit)


class AfterImport(object):
    """Calls a watcher once its module has loaded, so that no program pays for importing a runner it does not use."""

    watchers = {"_pytest.config": watch_pytest, "unittest": watch_unittest}

    def find_spec(self, name, path=None, target=None):
        watch = self.watchers.pop(name, None)
        if not watch:
            return None
        from importlib.util import find_spec

        # The watcher is out while the other finders are asked, and back afterwards: a spec is not always loaded.
        try:
            spec = find_spec(name)
        finally:
            self.watchers[name] = watch
        if spec and hasattr(spec.loader, "exec_module"):
            load = spec.loader.exec_module

            def load_and_watch(module):
                load(module)
                if module.__name__ == name and hasattr(module, "get_config" if path else "TextTestRunner"):
                    self.watchers.pop(name, None)
                    watch(module)

            spec.loader.exec_module = load_and_watch
        return spec


if REPORT in os.environ and sys.version_info[0] > 2:
    sys.meta_path.insert(0, AfterImport())
    if "assert" in script_source():
        watch_script(script_source())

# This file hides the system's or the project's own sitecustomize, which must still run.
sys.path[:] = [entry for entry in sys.path if entry != HERE]
probe = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = probe
