"""Keeps pytest's output to what a class's run found: each fault once, and no wall of skips."""

from typing import Any

import pytest

_UNJUDGED = "source_tck_unjudged"
_UNCOUNTED = ""


def shorten(report: pytest.TestReport) -> None:
    """Takes the report of one rule's test. What it adds also reaches xdist's controller."""
    # On CI and under -vv, the short summary repeats this message in full.
    crash = getattr(report.longrepr, "reprcrash", None)
    if crash is not None:
        crash.message = crash.message.partition("\n")[0]
    if report.when == "call" and isinstance(report.longrepr, tuple):
        setattr(report, _UNJUDGED, "Waived: " not in report.longrepr[2])


@pytest.hookimpl(tryfirst=True)
def pytest_report_teststatus(report: Any, config: pytest.Config) -> tuple[str, str, str] | None:
    """A rule without a result stays a skip in every file, but takes no room on the terminal."""
    return (_UNCOUNTED, "", "SKIPPED") if _is_hidden(report, config) else None


def words_for_the_unjudged(terminal: Any) -> list[str]:
    count = sum(_is_hidden(each, terminal.config) for each in terminal.stats.get(_UNCOUNTED, []))
    words = f"Rules that did not apply or were not reached: {count}. pytest -rs says why."
    return [words] if count else []


def _is_hidden(report: Any, config: pytest.Config) -> bool:
    asked_for = "s" in config.getoption("reportchars", "")
    return getattr(report, _UNJUDGED, False) and not asked_for
