"""The base class for pytest. Spark's workers import this too, so it needs no pytest to load."""

from typing import TYPE_CHECKING, Any, ClassVar

from source_tck._fixtures import FixtureContext
from source_tck._jar import rule_ids

if TYPE_CHECKING:
    import pytest

WHOLE_RUN = "whole-run"


class SourceConformanceTest:
    """Subclass this and write `new_fixture`. pytest then collects one test for each rule.

    A last test, `whole-run`, fails if the run could not start or finish.

    The class may have any name. One that is not to run sets `__test__ = False`.

    Settings are keyword arguments of the class, and its subclasses inherit them:

        class TestLines(SourceConformanceTest, profile="quick"): ...
    """

    settings: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls, **settings: Any) -> None:
        super().__init_subclass__()
        if settings:
            cls.settings = {**cls.settings, **settings}

    def new_fixture(self, context: FixtureContext) -> object:
        """Makes a fresh, empty store, with `read_stream`, `append` and `id_of`."""
        raise NotImplementedError(f"{type(self).__name__} needs a new_fixture(self, context)")

    def pytest_generate_tests(self, metafunc: "pytest.Metafunc") -> None:
        if metafunc.function is SourceConformanceTest.test_rule:
            metafunc.parametrize("rule", [*rule_ids(), WHOLE_RUN])

    def test_rule(self, rule: str, request: "pytest.FixtureRequest") -> None:
        """All of a class's tests share one run, which the first of them makes."""
        from source_tck._pytest_plugin import check

        check(self, rule, request)
