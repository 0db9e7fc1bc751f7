"""A streaming source on an HTTP service that lists its events after a given id."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.request import urlopen

from pyspark.sql.datasource import DataSource, SimpleDataSourceStreamReader
from pyspark.sql.types import StructType

Rows = Iterator[tuple[Any, ...]]


class Feed(DataSource):
    def schema(self) -> str:
        return "id BIGINT, title STRING"

    def simpleStreamReader(self, schema: StructType) -> SimpleDataSourceStreamReader:
        return FeedReader(self.options["url"])


@dataclass
class FeedReader(SimpleDataSourceStreamReader):
    url: str

    def initialOffset(self) -> dict[str, int]:
        return {"after": 0}

    def read(self, start: dict[str, int]) -> tuple[Rows, dict[str, int]]:
        rows = self._events_after(start["after"])
        return iter(rows), {"after": rows[-1][0] if rows else start["after"]}

    def readBetweenOffsets(self, start: dict[str, int], end: dict[str, int]) -> Rows:
        return iter([row for row in self._events_after(start["after"]) if row[0] <= end["after"]])

    def _events_after(self, last: int) -> list[tuple[Any, ...]]:
        """A reply that is cut short is no JSON, and so raises."""
        with urlopen(f"{self.url}/events?after={last}", timeout=10) as reply:
            return [(event["id"], event["title"]) for event in json.load(reply)]
