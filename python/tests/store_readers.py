"""Readers of the ready-made stores."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from pyspark.sql.datasource import DataSource, SimpleDataSourceStreamReader


class FileReader(SimpleDataSourceStreamReader):
    def __init__(self, options):
        self.folder = Path(options["path"])
        self.pattern = options.get("glob", "*.json")

    def initialOffset(self):
        return {"after": ""}

    def read(self, start):
        last = max((path.name for path in self.folder.glob(self.pattern)), default="")
        end = {"after": max(last, start["after"])}
        return self.readBetweenOffsets(start, end), end

    def readBetweenOffsets(self, start, end):
        paths = sorted(self.folder.glob(self.pattern))
        texts = [p.read_text("utf-8") for p in paths if start["after"] < p.name <= end["after"]]
        records = [json.loads(line) for text in texts for line in text.split("\n") if line]
        return iter([(each["id"], each["body"], each["number"]) for each in records])


class Files(DataSource):
    def schema(self):
        return "id BIGINT, body STRING, number BIGINT"

    def simpleStreamReader(self, schema):
        return FileReader(self.options)


class CoalescingReader(SimpleDataSourceStreamReader):
    def __init__(self, options):
        self.path, self.table = options["path"], options["table"]

    def initialOffset(self):
        return {"id": 0}

    def read(self, start):
        rows = list(self.readBetweenOffsets(start, {"id": 2**31}))
        return iter(rows), {"id": rows[-1][0] if rows else start["id"]}

    def readBetweenOffsets(self, start, end):
        sql = f"SELECT id, coalesce(body, '') FROM {self.table} WHERE id > ? AND id <= ?"
        with closing(sqlite3.connect(self.path)) as db:
            return iter(db.execute(sql, (start["id"], end["id"])).fetchall())


class NullBecomesEmpty(DataSource):
    def schema(self):
        return "id BIGINT, body STRING"

    def simpleStreamReader(self, schema):
        return CoalescingReader(self.options)
