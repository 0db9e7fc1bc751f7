"""A fault's reproduction shows it on the faulty reader, and not on a correct one."""

import os
import subprocess
import sys

import pytest

import source_tck
from specimens import Full, Subject

pytestmark = pytest.mark.usefixtures("spark_is_running")


class IgnoresTheStart(Full):
    def partitions(self, start, end):
        return super().partitions({"n": 0}, end)


class PlansUpToTheNewest(Full):
    def partitions(self, start, end):
        return super().partitions(start, {"n": self.size()})


class Faulty(Subject):
    def __init__(self):
        super().__init__(globals()[os.environ["READER"]])


@pytest.mark.parametrize("reader", ["IgnoresTheStart", "PlansUpToTheNewest"])
def test_status_tells_a_faulty_reader_from_a_correct_one(reader, tmp_path, monkeypatch):
    monkeypatch.setenv("READER", reader)
    report = source_tck.verify(Faulty, report_directory=tmp_path, fail_fast=True)
    (program,) = report.folder.glob("reproduce_*.py")

    faulty = subprocess.run([sys.executable, program], capture_output=True, text=True)
    monkeypatch.setenv("READER", "Full")
    correct = subprocess.run([sys.executable, program], capture_output=True, text=True)

    assert (faulty.returncode, correct.returncode) == (1, 0), (faulty, correct)
    assert "Expected: " in faulty.stdout
