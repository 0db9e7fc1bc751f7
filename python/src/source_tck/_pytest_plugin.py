"""The pytest options, and the one run behind each `SourceConformanceTest`."""

import os
import shlex
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

import pytest

from source_tck import _options, _pytest_collection, _pytest_output
from source_tck._conformance_test import WHOLE_RUN
from source_tck._jar import rule_ids
from source_tck._pytest_collection import conformance_class_of
from source_tck._report import Report
from source_tck._run import Run, leave_stand_in, run
from source_tck._spark import SetupError

_PREFIX = "--tck-"
_STANDARD_ERROR = 2
_KEEPS_CLASSES_WHOLE = "source_tck_keeps_classes_whole"


@dataclass
class _Attempt:
    """What became of one class's run. It lasts, so a test that is run again ends as it did."""

    run: Run | None = None
    refusal: str = "Its run was cut short."


_ATTEMPTS = pytest.StashKey[dict[str, _Attempt]]()
_CONSOLE = pytest.StashKey[TextIO]()


def pytest_addoption(parser: pytest.Parser) -> None:
    _options.declare(parser.getgroup("source-tck").addoption, _PREFIX)


def pytest_configure(config: pytest.Config) -> None:
    config.stash[_ATTEMPTS] = {}
    # pytest captures nothing just now, so a copy of the stream stays with the terminal.
    config.stash[_CONSOLE] = console = os.fdopen(os.dup(_STANDARD_ERROR), "w", errors="replace")
    config.add_cleanup(console.close)
    config.pluginmanager.register(_pytest_collection)
    config.pluginmanager.register(_pytest_output)


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    """Only xdist's controller knows how tests are shared out, wherever that was chosen."""
    mode, workers = node.config.getoption("dist"), node.workerinput["workercount"]
    node.workerinput[_KEEPS_CLASSES_WHOLE] = mode in ("loadscope", "loadfile") or workers == 1


def check(subject: object, rule: str, request: pytest.FixtureRequest) -> None:
    __tracebackhide__ = True
    attempts = request.config.stash[_ATTEMPTS]
    test_class = request.node.parent
    if test_class.nodeid not in attempts:
        attempts[test_class.nodeid] = attempt = _Attempt()
        try:
            attempt.run = _run(subject, test_class, request)
        except (SetupError, TypeError, ValueError) as error:
            attempt.refusal = str(error)
        except Exception as error:
            attempt.refusal = f"{type(error).__name__}: {error}"
    made = attempts[test_class.nodeid].run
    if made is None:
        pytest.skip("The run was refused; the class's last test says why.")
    if rule == WHOLE_RUN:
        return
    outcome = made.reply["tests"][rule]
    if outcome["forTheWholeRun"]:
        pytest.skip("The run ended early; the class's last test says why.")
    if outcome["kind"] == "FAILS":
        pytest.fail(outcome["text"], pytrace=False)
    if outcome["kind"] == "IS_SKIPPED":
        pytest.skip(outcome["text"])
    print(outcome["text"])


def _run(subject: object, test_class: pytest.Class, request: pytest.FixtureRequest) -> Run:
    if not getattr(request.config, "workerinput", {}).get(_KEEPS_CLASSES_WHOLE, True):
        raise SetupError("Under xdist, give --dist loadscope: a class is one run.")
    selected = [str(item.callspec.params["rule"]) for item in _tests_beside(request.node)]
    asked = [rule for rule in selected if rule != WHOLE_RUN] or list(rule_ids())
    # Nobody can ask for the code hints, so a whole class stands for them too.
    rules = [*asked, *rule_ids(hints=True)] if set(asked) == set(rule_ids()) else asked
    file = Path(os.path.relpath(test_class.path, request.config.invocation_params.dir))
    address = shlex.quote(f"{file.as_posix()}::{test_class.nodeid.split('::', 1)[1]}")
    overrides = _options.settings_in(request.config.option, "tck_")
    console = request.config.stash[_CONSOLE]
    return run(subject, overrides, f"pytest {address} {_PREFIX}", rules, console)


def _tests_beside(item: pytest.Item) -> list[Any]:
    """The selected tests of the class's rules, in the order in which they run."""
    return [
        each
        for each in item.session.items
        if each.parent is item.parent and conformance_class_of(each)
    ]


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    """A class's last test fails for what concerns its whole run, whatever marks it bears."""
    report: pytest.TestReport = (yield).get_result()
    ends_the_test = report.when == "call" or (report.when == "setup" and report.skipped)
    is_last = ends_the_test and conformance_class_of(item) and _tests_beside(item)[-1] is item
    if is_last and not report.failed and (problem := _untold_problem(item, report)):
        report.outcome, report.longrepr = "failed", problem
        vars(report).pop("wasxfail", None)
    if conformance_class_of(item):
        _pytest_output.shorten(report)


def _untold_problem(item: Any, report: pytest.TestReport) -> str | None:
    attempt = item.config.stash[_ATTEMPTS].get(item.parent.nodeid)
    if attempt and attempt.run:
        cut = [_why_it_ended(each) for each in attempt.run.reports if each.problem]
        return "\n\n".join(cut) or attempt.run.reply.get("untoldProblem")
    if item.config.getoption("setuponly", False):
        return None
    skip = report.longrepr[2] if isinstance(report.longrepr, tuple) else "It was skipped"
    why = attempt.refusal if attempt else f"{skip.rstrip('.')}. {_pytest_collection.ON_PURPOSE}"
    overrides = _options.settings_in(item.config.option, "tck_")
    with suppress(Exception):  # The settings may be what is wrong, and the test fails anyway.
        leave_stand_in(item.cls, overrides, "pytest did not get as far as this class's run.")
    return f"{item.parent.name} checked nothing. {why}"


def _why_it_ended(report: Report) -> str:
    # A refusal holds each fault too, and those have tests of their own.
    why = f"The run ended early. {report.problem}" if report.faults else report._refusal.rstrip()
    return f"{why}\nReport: {report.folder / 'report.html'}"


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    runs = [attempt.run for attempt in config.stash[_ATTEMPTS].values() if attempt.run]
    lines = [each.reply["conclusion"] for each in runs]
    lines += _pytest_output.words_for_the_unjudged(terminalreporter)
    if lines:
        terminalreporter.section("source-tck")
        terminalreporter.line("\n".join(lines))
