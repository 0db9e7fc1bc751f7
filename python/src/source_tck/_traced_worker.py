"""Runs one of Spark's Python workers, and logs each new step between lines of the connector.

Spark kills its workers, so coverage.py would never get to save what it had measured in them.
In another JVM of the kit, the worker also gets that JVM's release of the connector, and its clock.
Usage: python _traced_worker.py ORDER -m MODULE [ARGUMENT]...
"""

import json
import os
import runpy
import sys
from pathlib import Path
from types import FrameType
from typing import Any


class Tracer:
    """The order is a file that names the log and the connector's paths, once they are known."""

    def __init__(self, order: str) -> None:
        self._order = order
        self._log = ""
        self._paths: tuple[str, ...] = ()
        self._seen: set[tuple[str, int, int]] = set()

    def audit(self, event: str, arguments: object) -> None:
        """A worker unpickles the source before each use. Its start is not slowed by tracing."""
        if event == "pickle.find_class" and sys.gettrace() in (None, self._call):
            try:
                with open(self._order, encoding="utf-8") as file:
                    log, *paths = json.load(file)
            except OSError:
                return
            if log != self._log:
                self._log, self._paths, self._seen = log, tuple(paths), set()
                sys.settrace(self._call)

    def _call(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if not code.co_filename.startswith(self._paths):
            return None
        # As in coverage.py, a function's entry and exit are its first line, negated.
        last = frame.f_lineno if frame.f_trace else -code.co_firstlineno

        def step(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal last
            if event in ("line", "return"):
                line = frame.f_lineno if event == "line" else -code.co_firstlineno
                self._note((code.co_filename, last, line))
                last = line
            return step

        return step

    def _note(self, arc: tuple[str, int, int]) -> None:
        if arc not in self._seen:
            self._seen.add(arc)
            try:
                with open(self._log, "a", encoding="utf-8") as log:
                    log.write(json.dumps(arc) + "\n")
            except OSError:  # It must not reach the source's own code.
                sys.settrace(None)


if __name__ == "__main__":
    _, order_file, _, module, *rest = sys.argv
    sys.argv, sys.path[0] = [module, *rest], os.getcwd()
    sys.path[:0] = filter(None, os.environ.get("SOURCE_TCK_EARLIER_RELEASE", "").split(os.pathsep))
    behind = int(os.environ.get("SOURCE_TCK_SECONDS_BEHIND", 0))
    if behind and module.endswith("python_streaming_source_runner"):
        # By its path, since importing the package would import PySpark, and with it the clock.
        runpy.run_path(str(Path(__file__).with_name("_slow_clock.py")))["set_back"](behind)
    sys.addaudithook(Tracer(order_file).audit)
    runpy.run_module(module, run_name="__main__", alter_sys=True)
