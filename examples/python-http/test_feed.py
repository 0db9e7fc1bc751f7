import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import source_tck
from feed import Feed


class StandIn:
    """The service on loopback, behind the kit's relay."""

    def __init__(self, context):
        events = self.events = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                after = int(self.path.rpartition("=")[2])
                self.send_response(200)
                self.end_headers()
                self.wfile.write(json.dumps([e for e in events if e["id"] > after]).encode())

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.server.serve_forever, args=(0.01,)).start()
        self.host, self.port = context.relay_to(self.server.server_address)

    def read_stream(self, spark):
        spark.dataSource.register(Feed)
        return spark.readStream.format("Feed").load(url=f"http://{self.host}:{self.port}")

    def append(self, ids):
        self.events.extend([{"id": each, **self.values_of(each)} for each in ids])

    def id_of(self, row):
        return row.id

    def values_of(self, each):
        return {"title": f"Zoë {each}"}

    def close(self):
        self.server.shutdown()
        self.server.server_close()


class TestFeed(source_tck.SourceConformanceTest, profile="quick"):
    def new_fixture(self, context):
        return StandIn(context)
