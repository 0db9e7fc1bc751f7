"""Readers with one flaw each, and what the kit must say of it."""

import os
import threading
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from pyspark.sql.datasource import InputPartition, SimpleDataSourceStreamReader

from specimens import SPARK_PASSES_LIMITS, Fixture, Full, Limited, OverHttp, Simple, Stamping

FAULTY = []


@dataclass
class Breaks:
    rule: str
    cause: str
    on_this_spark: bool
    settings: dict = field(default_factory=dict)


def breaks(rule, cause, *, on_this_spark=True, **settings):
    def mark(reader):
        reader.breaks = Breaks(rule, cause, on_this_spark, settings)
        FAULTY.append(reader)
        return reader

    return mark


@breaks("batch-exact-range", "begins too early")
class StartIsInclusive(Full):
    def partitions(self, start, end):
        return [InputPartition((max(0, start["n"] - 1), end["n"]))]


@breaks("batch-exact-range", "past its end")
class TaskReadsToTheEndOfTheStore(Full):
    def read(self, partition):
        return iter(self.rows(partition.value[0], None))


@breaks("batch-after-restart|offset-serialized", r"readBetweenOffsets\(\) gives")
class ReplayLeavesOutTheLastRow(Simple):
    def readBetweenOffsets(self, start, end):
        return iter(self.rows(start["n"], end["n"])[:-1])


@breaks("batch-after-restart|offset-serialized", r"readBetweenOffsets\(\) is not impl")
class ReplayIsNotImplemented(Simple):
    def readBetweenOffsets(self, start, end):
        if start == end:
            return iter([])
        return SimpleDataSourceStreamReader.readBetweenOffsets(self, start, end)


@breaks("offset-empty-store|batch-after-restart", r"readBetweenOffsets\(\) is not impl")
class ReplayIsLeftOut(Simple):
    readBetweenOffsets = SimpleDataSourceStreamReader.readBetweenOffsets


# Spark has no cached rows for an empty batch, so that shows the fault without a restart.
@breaks("batch-.*|offset-serialized|offset-empty-store", r"readBetweenOffsets\(\) gives")
class ReplayIgnoresItsOffsets(Simple):
    def readBetweenOffsets(self, start, end):
        return iter(self.rows(0, None))


@breaks("batch-.*|offset-.*", "as a list")
class SimpleReaderReturnsAList(Simple):
    def read(self, start):
        rows, end = super().read(start)
        return list(rows), end


@breaks("batch-.*|offset-.*", "as a list")
class TaskReturnsAList(Full):
    def read(self, partition):
        return self.rows(*partition.value)


@breaks("batch-after-restart|offset-monotonic", "cursor of its own")
class SimpleReaderKeepsItsCursor(Simple):
    cursor = 0

    def read(self, start):
        rows, end = super().read({"n": self.cursor})
        self.cursor = end["n"]
        return rows, end


@breaks("batch-after-restart|offset-monotonic", "cursor of its own")
class ThrottleCountsFromZeroAfterARestart(Full):
    cursor = 0

    def latestOffset(self):
        self.cursor = min(self.size(), self.cursor + 2)
        return {"n": self.cursor}


@breaks("limit-is-obeyed", "holds records back", on_this_spark=SPARK_PASSES_LIMITS)
class KeepsItsCapUnderAnyLimit(Limited):
    def latestOffset(self, start, limit):
        return super().latestOffset(start, self.getDefaultReadLimit())


@breaks("offset-.*", "only from 4.2 on", on_this_spark=not SPARK_PASSES_LIMITS)
class DemandsALimitOfAnOlderSpark(Limited):
    def latestOffset(self, start, limit):
        return super().latestOffset(start, limit)


@breaks("batch-exact-range|batch-none-start|offset-covers-available", "on a new one")
class TasksNeverSeeTheBuffer(Full):
    buffer = ()

    def partitions(self, start, end):
        self.buffer = self.rows(start["n"], end["n"])
        return [InputPartition(0)]

    def read(self, partition):
        return iter(self.buffer)


@breaks("batch-exact-range|batch-none-start", r"comes back from JSON as \{'n': \[")
class SimpleOffsetHoldsATuple(Simple):
    def initialOffset(self):
        return {"n": (0, 0)}

    def read(self, start):
        end = self.size()
        return iter(self.rows(start["n"][1], end)), {"n": (0, end)}

    def readBetweenOffsets(self, start, end):
        return iter(self.rows(start["n"][1], end["n"][1]))


@breaks("batch-exact-range", r"comes back from JSON as \{'0'")
class OffsetHasIntegerKeys(Full):
    def initialOffset(self):
        return {}

    def latestOffset(self):
        return {0: self.size()}

    def partitions(self, start, end):
        return [InputPartition((start.get(0, 0), *end.values())) for _ in end]


@breaks("offset-idle-stable", "written both as", strict=True)
class KeysComeInAnyOrder(Full):
    polls = 0

    def latestOffset(self):
        self.polls += 1
        return dict([("n", self.size()), ("table", "t")][:: 1 if self.polls % 2 else -1])


@breaks("batch-.*|offset-.*", "was changed to")
class MovesTheOffsetThatItWasGiven(Simple):
    def read(self, start):
        rows, end = super().read(start)
        start.update(end)
        return rows, end


class StartsAtLatest(Fixture):
    starts_at_latest = True


@breaks("v2-initial-offset-repeatable|start-position-fixed", "initial ?[oO]ffset")
class InitialOffsetIsNow(Full):
    fixture = StartsAtLatest
    start = None

    def latestOffset(self):
        self.initialOffset()
        return super().latestOffset()

    def initialOffset(self):
        self.start = self.start or {"n": self.size()}
        return self.start


@breaks("batch-.*|offset-.*", "together with the offset that it was given")
class RowsComeWithNoNewOffset(Simple):
    def read(self, start):
        return iter(self.rows(start["n"], None)), start


@breaks("v2-tasks-serializable", "cannot be pickled")
class ReaderHoldsALock(Full):
    def __init__(self, options):
        super().__init__(options)
        self.lock = threading.Lock()


@breaks("v2-tasks-serializable", "cannot be pickled")
class SimpleReaderReturnsAGenerator(Simple):
    def read(self, start):
        rows, end = super().read(start)
        return (row for row in rows), end


@breaks("batch-.*", "only in another order")
class TupleIsInTheWrongOrder(Full):
    def read(self, partition):
        return (row[::-1] for row in super().read(partition))


@breaks("commit-bounds", "")
class CommitDropsOneRowTooMany(Full):
    def commit(self, end):
        self.path.with_name("floor").write_text(str(end["n"] + 1))

    def partitions(self, start, end):
        floor = self.path.with_name("floor")
        first = max(start["n"], int(floor.read_text()) if floor.exists() else 0)
        return [InputPartition((first, end["n"]))]


@breaks("batch-after-restart|batch-empty-for-equal-offsets|offset-empty-store", "partitions")
class RefusesEqualOffsets(Full):
    def partitions(self, start, end):
        if start == end:
            raise ValueError("an empty range")
        return super().partitions(start, end)


class KnowsTimes(Fixture):
    def values_of(self, each):
        return {"at": datetime(2026, 1, 1) + timedelta(seconds=each, microseconds=1234)}


@breaks("values-match-the-store", "")
class TimestampLosesItsMicroseconds(Full):
    fixture = KnowsTimes
    columns = "id BIGINT, at TIMESTAMP"

    def read(self, partition):
        began = datetime(2026, 1, 1, microsecond=1000)
        return ((each, began + timedelta(seconds=each)) for each, _ in super().read(partition))


@breaks("batch-on-another-node", "", another_node=True, only="another-node")
class OffsetsHoldOnlyUnderOneJvm(Full):
    def latestOffset(self):
        return {**super().latestOffset(), "jvm": os.getppid()}

    def partitions(self, start, end):
        known = end.get("jvm") == os.getppid()
        return super().partitions(start, end if known else start)


@breaks("outage-is-exact-or-fails", "end of a cut reply", only="each-request-breaks-in-turn")
class TakesACutReplyForTheEnd(OverHttp):
    def whole(self, lines):
        return [line for line in lines if line != b"end"]


@breaks("clock-may-be-behind", "driver's clock", another_node=True, only="a-clock-that-is-behind")
class OffsetIsTheClock(Full):
    fixture = Stamping

    def latestOffset(self):
        return {"n": int(datetime.now().timestamp() * 1000)}

    def rows(self, start, end):
        records = [map(int, line.split(",")) for line in self.path.read_text().split()]
        return [(each, f"row {each}") for stamp, each in records if start < stamp <= end]
