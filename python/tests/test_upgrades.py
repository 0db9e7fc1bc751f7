"""An earlier release is a folder whose modules come first in the workers that play it."""

import importlib

import pytest

import source_tck
from specimens import Subject

pytestmark = pytest.mark.usefixtures("spark_is_running")

MODULE = """
from pyspark.sql.datasource import InputPartition
from specimens import Full

class Reader(Full):
    def initialOffset(self):
        return {{"n": -{less}}}

    def latestOffset(self):
        return {{"n": self.size() - {less}}}

    def partitions(self, start, end):
        return [InputPartition((start["n"] + {less}, end["n"] + {less}))]
"""


def test_count_that_becomes_the_last_index_loses_a_row(tmp_path, monkeypatch):
    for release, less in (("earlier", 0), ("current", 1)):
        (tmp_path / release).mkdir()
        (tmp_path / release / "released.py").write_text(MODULE.format(less=less))
    monkeypatch.syspath_prepend(tmp_path / "current")

    report = source_tck.verify(
        Subject(importlib.import_module("released").Reader),
        report_directory=tmp_path / "reports",
        earlier_release=tmp_path / "earlier",
        only="an-upgrade-after-a-clean-stop",
    )

    (fault,) = report.faults
    assert fault.id.startswith("upgrade-is-exact/lost-rows/upgrade")
