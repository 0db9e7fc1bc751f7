"""What the zoo's readers share: a store of one id on each line, and a subject for any reader."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar
from urllib.request import urlopen

from pyspark.sql.datasource import (
    DataSource,
    DataSourceStreamReader,
    InputPartition,
    SimpleDataSourceStreamReader,
)

# From 4.2, Spark passes a start and a limit to a latestOffset() that takes them.
SPARK_PASSES_LIMITS = hasattr(DataSourceStreamReader, "getDefaultReadLimit")


class Store:
    def __init__(self, options):
        self.options = dict(options)
        self.path = Path(options["path"])

    def size(self):
        return self.path.read_text().count("\n")

    def rows(self, start, end):
        return [(int(line), f"row {line}") for line in self.path.read_text().split()[start:end]]


class Full(Store, DataSourceStreamReader):
    def initialOffset(self):
        return {"n": 0}

    def latestOffset(self):
        return {"n": self.size()}

    def partitions(self, start, end):
        return [InputPartition((start["n"], end["n"]))]

    def read(self, partition):
        return iter(self.rows(*partition.value))


class Limited(Full):
    """Asks for batches of 200 rows. It has both forms of latestOffset(), as one for 4.0 must."""

    def getDefaultReadLimit(self):
        from pyspark.sql.streaming.datasource import ReadMaxRows

        return ReadMaxRows(200)

    def latestOffset(self, start=None, limit=None):
        most = getattr(limit, "max_rows", None)
        return {"n": min(self.size(), start["n"] + most) if most else self.size()}


class Simple(Store, SimpleDataSourceStreamReader):
    def initialOffset(self):
        return {"n": 0}

    def read(self, start):
        end = self.size()
        return iter(self.rows(start["n"], end)), {"n": end}

    def readBetweenOffsets(self, start, end):
        return iter(self.rows(start["n"], end["n"]))


def source_of(reader):
    class Specimen(DataSource):
        def schema(self):
            return getattr(reader, "columns", "id BIGINT, label STRING")

        def streamReader(self, schema):
            return (
                reader(self.options) if issubclass(reader, Full) else super().streamReader(schema)
            )

        def simpleStreamReader(self, schema):
            return reader(self.options)

    return Specimen


class Fixture:
    def __init__(self, reader, directory):
        self.source = source_of(reader)
        self.path = directory / "ids"
        self.path.touch()
        self.options = {}

    def connect(self, context):
        pass

    def read_stream(self, spark):
        spark.dataSource.register(self.source)
        stream = spark.readStream.format(self.source.name()).options(**self.options)
        return stream.option("path", str(self.path)).load()

    def append(self, ids):
        with self.path.open("a") as file:
            file.write("".join(f"{each}\n" for each in ids))

    def id_of(self, row):
        return row.id


class Subject:
    # The store shows an append at once, so a short wait is as good as a long one.
    settings: ClassVar = {"profile": "quick", "visibility_deadline": 0.3}

    def __init__(self, reader):
        self.reader = reader

    def new_fixture(self, context):
        fixture = getattr(self.reader, "fixture", Fixture)(self.reader, context.directory)
        fixture.connect(context)
        return fixture


class Served(Fixture):
    """A loopback HTTP service in front of the file, behind the kit's relay."""

    def connect(self, context):
        path = self.path

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                start, end = map(int, self.path.strip("/").split("/"))
                lines = [*path.read_text().split()[start:end], "end"]
                self.send_response(200)
                self.end_headers()
                self.wfile.write("".join(f"{line}\n" for line in lines).encode())

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.server.serve_forever, args=(0.01,)).start()
        host, port = context.relay_to(self.server.server_address)
        self.options = {"url": f"http://{host}:{port}"}

    def close(self):
        self.server.shutdown()
        self.server.server_close()


class OverHttp(Full):
    fixture = Served

    def rows(self, start, end):
        with urlopen(f"{self.options['url']}/{start}/{end}") as reply:
            return [(int(line), f"row {line}") for line in self.whole(reply.read().split())]

    def whole(self, lines):
        if lines[-1:] != [b"end"]:
            raise OSError("the reply has no end mark")
        return lines[:-1]


class Stamping(Fixture):
    def append(self, ids):
        time.sleep(0.002)  # No poll so far has returned the next millisecond.
        with self.path.open("a") as file:
            file.write("".join(f"{time.time_ns() // 10**6},{each}\n" for each in ids))
