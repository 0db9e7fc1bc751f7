"""Readers that are odd but correct. The kit must blame none of them."""

import json
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal

import pyarrow
from pyspark.sql.datasource import InputPartition

from specimens import Fixture, Full, Limited, OverHttp, Simple


class ReadsTupleOffsetsAsSequences(Full):
    def initialOffset(self):
        return {"at": ("ids", 0)}

    def latestOffset(self):
        return {"at": ("ids", self.size())}

    def partitions(self, start, end):
        return [InputPartition((start["at"][1], end["at"][1]))]


class SplitsBatchesIntoArrowPartitions(Full):
    """An empty range has no partition at all."""

    def partitions(self, start, end):
        first, last = start["n"], end["n"]
        middle = (first + last) // 2
        return [InputPartition(half) for half in ((first, middle), (middle, last)) if first < last]

    def read(self, partition):
        rows = self.rows(*partition.value)
        if rows:
            yield pyarrow.record_batch(list(map(list, zip(*rows, strict=True))), ["id", "label"])


class ObeysTheLimitThatItIsGiven(Limited):
    pass


class SimpleReaderTakesAFewRowsAtATime(Simple):
    """Spark never tells a simple reader the limit, although from 4.2 its wrapper is told."""

    def read(self, start):
        end = min(self.size(), start["n"] + 200)
        return iter(self.rows(start["n"], end)), {"n": end}


class SimpleReaderRefusesWhatIsCommitted(Simple):
    def commit(self, end):
        self.path.with_name("floor").write_text(str(end["n"]))

    def rows(self, start, end):
        floor = self.path.with_name("floor")
        if floor.exists() and start < min(end, int(floor.read_text())):
            raise LookupError("these rows were committed")
        return super().rows(start, end)


def _every_type(each):
    at = datetime(2026, 3, 29, tzinfo=timezone.utc) + timedelta(microseconds=each)
    return {
        "id": each,
        "price": Decimal(each).scaleb(-2),
        "ratio": [0.5, float("nan"), float("-inf")][each % 3],
        "blob": bytes([each % 256, 0]),
        "at": at,
        "local": at.replace(tzinfo=None),
        "day": date(1999, 12, 31),
        "span": timedelta(microseconds=each),
        "tags": ["ü", None],
        "counts": {7: each},
        "inner": {"ok": True, "note": None},
    }


class KnowsEveryValue(Fixture):
    def values_of(self, each):
        return _every_type(each)

    def id_of(self, row):
        expected = _every_type(row.id)
        assert (row.price, row.blob, row.day) == tuple(map(expected.get, ("price", "blob", "day")))
        assert row.at.astimezone(timezone.utc) == expected["at"]
        assert row.counts[7] == row.id and row.inner.ok
        return row.id


class HasAColumnOfEveryType(Full):
    fixture = KnowsEveryValue
    columns = (
        "id BIGINT, price DECIMAL(20, 2), ratio FLOAT, blob BINARY, at TIMESTAMP,"
        " local TIMESTAMP_NTZ, day DATE, span INTERVAL DAY TO SECOND, tags ARRAY<STRING>,"
        " counts MAP<INT, BIGINT>, inner STRUCT<ok: BOOLEAN, note: STRING>"
    )

    def read(self, partition):
        return (tuple(_every_type(each).values()) for each, _ in super().read(partition))


class Troubled(Fixture):
    """Its store fails, forgets its oldest rows, and lets a stream start in the middle."""

    def begin_outage(self):
        self.path.with_name("down").touch()

    def end_outage(self):
        self.path.with_name("down").unlink()

    def expire(self, ids):
        self.path.with_name("expired").write_text(json.dumps(len(ids)))

    def gone_among(self, ids):
        return ids

    def options_to_start_at(self, each):
        return {"skip": self.path.read_text().split().index(str(each))}


class FailsLoudlyWhenTheStoreDoes(Full):
    fixture = Troubled

    def initialOffset(self):
        return {"n": max(int(self.options.get("skip", 0)), self._expired())}

    def size(self):
        self._reach()
        return super().size()

    def rows(self, start, end):
        self._reach()
        if start < min(end, self._expired()):
            raise LookupError(f"position {start} has expired")
        return super().rows(start, end)

    def _expired(self):
        expired = self.path.with_name("expired")
        return json.loads(expired.read_text()) if expired.exists() else 0

    def _reach(self):
        if self.path.with_name("down").exists():
            raise ConnectionError("the store does not answer")


LEGAL = [
    ReadsTupleOffsetsAsSequences,
    SplitsBatchesIntoArrowPartitions,
    ObeysTheLimitThatItIsGiven,
    SimpleReaderTakesAFewRowsAtATime,
    SimpleReaderRefusesWhatIsCommitted,
    HasAColumnOfEveryType,
    FailsLoudlyWhenTheStoreDoes,
    OverHttp,
]
