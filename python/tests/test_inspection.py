"""The direct calls that name a cause, which need no JVM."""

import base64
import threading

import pytest
from pyspark import cloudpickle
from pyspark.sql.types import LongType, StringType, StructType

import faulty_readers
from faulty_readers import TasksNeverSeeTheBuffer
from source_tck._inspection import inspect
from specimens import Fixture, Full, Simple


class Pages(Full):
    """It has only the form of latestOffset() that Spark calls from 4.2 on."""

    def getDefaultReadLimit(self):
        return 2

    def latestOffset(self, start, limit):
        return {"n": min(self.size(), start["n"] + limit)}


class PagesIntoABuffer(Pages, TasksNeverSeeTheBuffer):
    pass


class PagesFromItsOwnCursor(Pages):
    cursor = None

    def latestOffset(self, start, limit):
        self.cursor = super().latestOffset(self.cursor or {"n": 0}, limit)
        return self.cursor


class HangsInATask(PagesFromItsOwnCursor):
    def read(self, partition):
        threading.Event().wait()


def flaws_of(reader, folder, seconds):
    fixture = Fixture(reader, folder)
    pickled = base64.b64encode(cloudpickle.dumps(fixture.source)).decode()
    schema = StructType().add("id", LongType()).add("label", StringType())
    return list(inspect(fixture, pickled, {"path": str(fixture.path)}, schema.json(), seconds))


def test_reader_that_hangs_is_left_behind(tmp_path):
    assert flaws_of(HangsInATask, tmp_path, seconds=0.2) == []


@pytest.mark.parametrize(
    ("reader", "flaws"),
    [(Pages, []), (PagesIntoABuffer, ["task-state"]), (PagesFromItsOwnCursor, ["cursor"])],
)
def test_reader_with_admission_control_gets_its_cause(reader, flaws, tmp_path):
    assert flaws_of(reader, tmp_path, seconds=60) == flaws


@pytest.mark.parametrize(
    ("reader", "flaws"),
    [
        (Simple, []),
        (faulty_readers.ReplayIsLeftOut, ["no-replay"]),
        (faulty_readers.ReplayIgnoresItsOffsets, ["replay"]),
        (faulty_readers.SimpleReaderReturnsAList, ["no-iterator"]),
        (faulty_readers.TaskReturnsAList, ["no-iterator"]),
        (faulty_readers.SimpleReaderReturnsAGenerator, ["generator"]),
    ],
)
def test_each_way_of_giving_rows_wrongly_has_its_own_flaw(reader, flaws, tmp_path):
    assert flaws_of(reader, tmp_path, seconds=60) == flaws
