"""Answers the JVM's calls of a subject and its fixtures."""

import itertools
import json
import operator
import traceback
from pathlib import Path
from typing import Any, ClassVar, TextIO

from pyspark import SparkContext
from pyspark.sql import DataFrame, SparkSession

from source_tck import _origins, _program, _values
from source_tck._fixtures import FixtureContext, interfaces_of, member
from source_tck._inspection import inspect
from source_tck._reach import ReachMeter

_WITH_A_RESULT = {
    "change_schema",
    "close_partition",
    "delivery",
    "remove_partition",
    "split_partition",
    "starts_at_latest",
    "tolerates_loss",
}


class Callbacks:
    """Holds the objects that the JVM knows by number. The subject is number 0."""

    class Java:
        implements: ClassVar = ["io.sourcetck.internal.python.PythonSide"]

    def __init__(
        self, subject: object, context: SparkContext, order: Path, console: TextIO
    ) -> None:
        self._console = console
        self._reach = ReachMeter(order)
        self._context = context
        self._objects = {0: subject}
        self._numbers = itertools.count(1)

    def tell(self, line: str) -> None:
        print(line, file=self._console, flush=True)

    def call(self, request: str, slot: Any) -> str:
        asked = json.loads(request)
        try:
            with _program.listening() as program:
                result = self._answer(asked["target"], asked["method"], asked["arguments"], slot)
            return json.dumps({"result": result, "program": program})
        except BaseException:  # pytest.fail() and sys.exit() raise no Exception.
            return json.dumps({"traceback": traceback.format_exc()})

    def _answer(self, number: int, method: str, arguments: list[Any], slot: Any) -> Any:
        ends = method in ("close", "commit", "rollback")
        target: Any = self._objects.pop(number) if ends else self._objects[number]
        _program.note_call(target, method)
        match method:
            case "new_fixture":
                fixture = target.new_fixture(self._fixture_context(slot.get(), *arguments))
                _program.note_subject(target)
                return {"interfaces": interfaces_of(fixture), "number": self._keep(fixture)}
            case "read_stream":
                slot.set(_java_frame(target.read_stream(self._session_in(slot))))
            case "ids_of":
                return [operator.index(target.id_of(row)) for row in _values.read(*arguments)]
            case "retractions":
                retracts = getattr(target, "retracts", lambda row: False)
                return [bool(retracts(row)) for row in _values.read(*arguments)]
            case "values_of":
                return [_values.write(dict(target.values_of(each))) for each in arguments[0]]
            case "begin":
                return self._keep(target.begin(*arguments))
            case "options_to_start_at":
                options = target.options_to_start_at(*arguments)
                return {key: str(value) for key, value in options.items()}
            case "older_spelling":
                older = target.older_spelling(json.loads(*arguments))
                return None if older is None else json.dumps(older)
            case "gone_among":
                gone = member(target, method, *arguments)
                return None if gone is None else list(gone)
            case "operations":
                return list(member(target, method))
            case "operate":
                member(target, "operations")[arguments[0]]()
            case "watch_reach":
                return self._reach.watch(*arguments)
            case "describe":
                return _origins.describe(*arguments)
            case "reach":
                return self._reach.result()
            case "inspect":
                return inspect(target, *arguments)
            case _:
                result = member(target, method, *arguments)
                return result if method in _WITH_A_RESULT else None
        return None

    def _keep(self, made: object) -> int:
        number = next(self._numbers)
        self._objects[number] = made
        return number

    def _fixture_context(
        self, java: Any, directory: str, option_set: str, options: dict[str, str]
    ) -> FixtureContext:
        def relay_to(server: tuple[str, int]) -> tuple[str, int]:
            jvm: Any = self._context._jvm
            relay = java.relayTo(jvm.java.net.InetSocketAddress(server[0], int(server[1])))
            return relay.getHostString(), relay.getPort()

        spark = SparkSession(self._context, java.spark())
        return FixtureContext(
            Path(directory), spark, option_set or None, options, java.name(), relay_to
        )

    def _session_in(self, slot: Any) -> SparkSession:
        return SparkSession(self._context, slot.get())


def _java_frame(frame: object) -> Any:
    if not isinstance(frame, DataFrame):
        raise TypeError(
            f"read_stream() returned {type(frame).__name__}: return the DataFrame from load()"
        )
    return frame._jdf
