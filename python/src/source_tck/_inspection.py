"""Calls a reader directly, to explain a failure that the kit has already seen under Spark.

Each probe compares two ways of calling that Spark takes for equal. It returns a sentence with
the evidence if they differ. Nothing here can fail a source.
"""

import base64
import copy
import itertools
import json
import pickle
import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from inspect import Parameter, isgenerator, signature
from typing import Any

from pyspark import cloudpickle
from pyspark.errors import PySparkNotImplementedError
from pyspark.sql import types
from pyspark.sql.datasource import (
    CaseInsensitiveDict,
    DataSourceStreamReader,
    SimpleDataSourceStreamReader,
)

_MOST_ROWS = 100
_MOST_COLUMNS_TO_PERMUTE = 7
_CLASSES: dict[type, type | tuple[type, ...]] = {
    types.IntegralType: int,
    types.StringType: str,
    types.BooleanType: bool,
    types.DoubleType: (float, int),
}


def inspect(
    fixture: Any, pickled: str, options: dict[str, str], schema: str, seconds: float
) -> dict[str, str]:
    """The evidence for each flaw that the source shows on the fixture's empty store in this time.

    The source may hang, so it gets a thread that can be left behind. The fixture keeps this one.
    """
    flaws: dict[str, str] = {}
    appends: queue.Queue[list[int] | None] = queue.Queue()

    def append(ids: list[int]) -> None:
        appends.put(ids)
        appends.join()

    def probe_all() -> None:
        # The source is known to be faulty, so any call may raise. That probe then says nothing.
        with suppress(Exception):
            source = pickle.loads(base64.b64decode(pickled))(CaseInsensitiveDict(options))
            inspection = _Inspection(append, source, types.StructType.fromJson(json.loads(schema)))
            for name, probe in inspection.probes().items():
                with suppress(Exception):
                    if evidence := probe():
                        flaws[name] = evidence
        appends.put(None)

    deadline = time.monotonic() + seconds
    threading.Thread(target=probe_all, daemon=True).start()
    with suppress(Exception):
        while ids := appends.get(timeout=max(0, deadline - time.monotonic())):
            fixture.append(ids)
            appends.task_done()
    return dict(flaws)


def _through_json(offset: Any) -> Any:
    return json.loads(json.dumps(offset))


def _latest_offset(reader: Any, start: Any) -> Any:
    """From 4.2, Spark gives a start and the reader's own limit to a method that takes them."""
    parameters = signature(reader.latestOffset).parameters.values()
    spark_gives_them = hasattr(DataSourceStreamReader, "getDefaultReadLimit")
    if any(spark_gives_them or each.default is Parameter.empty for each in parameters):
        return reader.latestOffset(_through_json(start), reader.getDefaultReadLimit())
    return reader.latestOffset()


def _listed(rows: Iterable[Any]) -> list[Any]:
    return list(itertools.islice(rows, _MOST_ROWS))


def _outcome(read: Callable[[], list[Any]]) -> str:
    try:
        return f"{sorted(read(), key=repr)}"
    except Exception as error:
        return f"a {type(error).__name__}"


class _Inspection:
    """Two polls of one reader with an append before each, and an append after them."""

    def __init__(
        self, append: Callable[[list[int]], None], source: Any, schema: types.StructType
    ) -> None:
        self._pickled_source = cloudpickle.dumps(source)
        self._schema = schema
        self._reader = self._new_reader()
        self._simple = isinstance(self._reader, SimpleDataSourceStreamReader)
        self._live = [self._reader.initialOffset()]
        self._offsets = copy.deepcopy(self._live)
        self._prefetched: list[list[Any]] = []
        for ids in ([1, 2, 3], [4, 5]):
            append(ids)
            rows, end = self._poll(self._reader, self._live[-1])
            self._prefetched.append(rows)
            self._live.append(end)
            self._offsets.append(copy.deepcopy(end))
        self._idle = [copy.deepcopy(self._poll(self._reader, end)[1]) for _ in range(3)]
        append([6])

    def probes(self) -> dict[str, Callable[[], str | None]]:
        return {
            "json": self.changes_through_json,
            "mutation": self.mutates_an_offset,
            "key-order": self.reorders_keys,
            "column-order": self.swaps_columns,
            "task-state": self.hides_state_from_tasks,
            "replay": self.replays_other_rows,
            "no-replay": self.lacks_the_replay,
            "cursor": self.keeps_a_cursor,
            "no-iterator": self.returns_no_iterator,
            "generator": self.returns_a_generator,
        }

    def _new_reader(self) -> Any:
        source = pickle.loads(self._pickled_source)
        try:
            return source.streamReader(self._schema)
        except PySparkNotImplementedError:
            return source.simpleStreamReader(self._schema)

    def _poll(self, reader: Any, start: Any) -> tuple[list[Any], Any]:
        if not self._simple:
            return [], _latest_offset(reader, start)
        rows, end = reader.read(start)
        return _listed(rows), end

    def _read(self, start: Any, end: Any, in_task: Any) -> list[Any]:
        if self._simple:
            return _listed(in_task.readBetweenOffsets(start, end))
        partitions = self._reader.partitions(start, end)
        return _listed(row for partition in partitions for row in in_task.read(partition))

    def returns_no_iterator(self) -> str | None:
        start, end = copy.deepcopy(self._offsets[1:])
        reader = self._new_reader()
        if self._simple:
            name, rows = "read", reader.read(start)[0]
            if isinstance(rows, Iterator):
                name, rows = "readBetweenOffsets", reader.readBetweenOffsets(start, end)
        else:
            name, rows = "read", reader.read(reader.partitions(start, end)[0])
        if isinstance(rows, Iterator):
            return None
        return f"{name}() gives its rows as a {type(rows).__name__}, and Spark needs an iterator."

    def returns_a_generator(self) -> str | None:
        start = copy.deepcopy(self._offsets[1])
        if self._simple and isgenerator(self._new_reader().read(start)[0]):
            return "read() returns a generator, which cannot be pickled or copied as Spark needs."
        return None

    def changes_through_json(self) -> str | None:
        start, end = self._offsets[1:]
        if _through_json(end) == end:
            return None
        as_made = _outcome(lambda: self._read(start, end, self._reader))
        as_logged = _outcome(
            lambda: self._read(_through_json(start), _through_json(end), self._reader)
        )
        # Spark itself compares a simple reader's offset with its copy.
        if self._simple or as_made != as_logged:
            return f"The offset {end!r} comes back from JSON as {_through_json(end)!r}."
        return None

    def mutates_an_offset(self) -> str | None:
        # A full reader's offset becomes JSON at once, so only a simple reader's cache is hurt.
        for live, then in zip(self._live, self._offsets, strict=True):
            if self._simple and live != then:
                return f"The offset {then!r} was changed to {live!r} after Spark had got it."
        return None

    def reorders_keys(self) -> str | None:
        for one, other in itertools.pairwise(self._idle):
            if one == other and json.dumps(one) != json.dumps(other):
                return f"One position is written both as {one!r} and as {other!r}."
        return None

    def swaps_columns(self) -> str | None:
        rows = self._prefetched[0] or self._read(self._offsets[0], self._offsets[1], self._reader)
        row = rows[0]
        if self._fits(row) or len(row) > _MOST_COLUMNS_TO_PERMUTE:
            return None
        if any(self._fits(order) for order in itertools.permutations(row)):
            return f"The row {row!r} fits {self._schema.simpleString()} only in another order."
        return None

    def _fits(self, row: tuple[Any, ...]) -> bool:
        return all(
            value is None or isinstance(value, classes)
            for value, column in zip(row, self._schema, strict=True)
            for kind, classes in _CLASSES.items()
            if isinstance(column.dataType, kind)
        )

    def hides_state_from_tasks(self) -> str | None:
        if self._simple:
            return None
        start, end = map(_through_json, self._offsets[1:])
        same, again, other = (
            _outcome(lambda reader=reader: self._read(start, end, reader))  # type: ignore[misc]
            for reader in (self._reader, self._reader, self._new_reader())
        )
        if same == again != other:
            return f"read() gives {same} on the reader that planned it, but {other} on a new one."
        return None

    def replays_other_rows(self) -> str | None:
        if not self._simple:
            return None
        ranges = itertools.pairwise(self._offsets)
        for (start, end), rows in zip(ranges, self._prefetched, strict=True):
            first = _outcome(rows.copy)
            again = _outcome(lambda a=start, b=end: self._read(a, b, self._new_reader()))  # type: ignore[misc]
            if again == f"a {PySparkNotImplementedError.__name__}":
                return None
            if again != first:
                return (
                    f"From {start!r} to {end!r}, read() gives {first},"
                    f" but readBetweenOffsets() gives {again}."
                )
        return None

    def lacks_the_replay(self) -> str | None:
        if not self._simple:
            return None
        try:
            self._read(self._offsets[0], self._offsets[1], self._new_reader())
        except PySparkNotImplementedError:
            return "readBetweenOffsets() is not implemented. Spark calls it for uncached batches."
        return None

    def keeps_a_cursor(self) -> str | None:
        old, new = (
            self._poll(reader, copy.deepcopy(self._offsets[-1]))
            for reader in (self._reader, self._new_reader())
        )
        if old != new:
            return (
                f"On one store, the reader that has polled before moves to {old[1]!r}"
                f" and a new one to {new[1]!r}, or with other rows. It keeps a cursor of its own."
            )
        return None
