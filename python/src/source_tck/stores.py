"""Ready-made stores: subjects that check a Python source with no fixture of your own.

In an option, `{dir}` and `{name}` stand for a fixture's own folder and name, `{table}` for its
table, and `{url}` for its SQLite file.
"""

import json
import re
import sqlite3
import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any, ClassVar

from source_tck import _program
from source_tck._fixtures import ABILITIES, FLAGS, FixtureContext
from source_tck._hard_rows import KITS_OWN, Columns
from source_tck._program import literal, tell

__all__ = ["FolderStore", "SqliteStore"]

_MOST_ROWS_SPELT_OUT = 8
_OWN_PLACE = re.compile(r"\{(dir|name|url)\}")


@dataclass
class _Store:
    source: Any
    options: Mapping[str, str] = field(repr=False)
    schema: str = KITS_OWN
    id: str = "id"
    tolerates_loss: bool = True
    starts_at_latest: bool = False
    start_options: Mapping[str, str] = field(default_factory=dict, repr=False)
    without: Collection[str] = ()
    settings: dict[str, Any] = field(default_factory=dict, repr=False)

    holds: ClassVar[Collection[str]] = ()

    def __post_init__(self) -> None:
        if not any(_OWN_PLACE.search(str(value)) for value in self.options.values()):
            raise ValueError(
                "No option of the stream says where to read, as path={dir} would."
                " Without {name} or {dir}, the kit would use your real data."
            )
        members = {**ABILITIES, **{name: (flag,) for name, flag in FLAGS.items()}}
        known = {name.lower(): names for name, names in members.items()}
        self._hidden: set[str] = set()
        for ability in self.without:
            if (name := re.sub("[-_]", "", ability.lower())) not in known:
                raise ValueError(f"No ability is named '{ability}'.")
            self._hidden.update(known[name])
        self.columns = Columns(self.schema, self.id, self.holds)
        if self.columns.left_out and self.schema != KITS_OWN:
            left_out = ", ".join(self.columns.left_out)
            print(f"The store cannot hold these, so they are left out: {left_out}", file=sys.stderr)
        self.settings = {"name": self.source.name(), **self.settings}

    def _offer(self, fixture: "_Fixture", lacking: Collection[str] = ()) -> SimpleNamespace:
        """The kit goes by the members that a fixture has, and you may add your own."""
        hidden = {*self._hidden, *lacking, *(() if self.start_options else ["options_to_start_at"])}
        names = [name for name in dir(fixture) if name[0] != "_" and name not in hidden]
        return SimpleNamespace(**{name: getattr(fixture, name) for name in names})


class _Fixture(_program.Ready):
    concurrent_appends = True
    shared_store = True

    def __init__(self, store: _Store, context: FixtureContext, **blanks: str) -> None:
        self._store = store
        self._columns = store.columns
        self._blanks = {"dir": str(context.directory), "name": context.name, **blanks}
        self._keys: dict[int, int] = {}
        self._compared: list[str] = []
        self.tolerates_loss = store.tolerates_loss
        self.starts_at_latest = store.starts_at_latest

    def _filled(self, options: Mapping[str, str], **more: str) -> dict[str, str]:
        blanks = {**self._blanks, **more}
        return {
            key: re.sub(r"\{(\w+)\}", lambda blank: blanks.get(blank[1], blank[0]), str(value))
            for key, value in options.items()
        }

    def _row(self, each: int) -> dict[str, Any]:
        return self._columns.row(each, self._keys.get(each, each))

    def _in_a_program(self, ids: list[int]) -> str:
        """Many rows are there for their count, so they differ only in their ids."""
        if len(ids) <= _MOST_ROWS_SPELT_OUT:
            return literal([self._row(each) for each in ids])
        kind = type(self._columns.id_value(0)).__name__
        row = f"{{**{literal(self._row(ids[-1]))}, {literal(self._columns.id)}: {kind}(n)}}"
        return f"[{row} for n in range({ids[0]}, {ids[-1] + 1})]"

    def read_stream(self, spark: Any) -> Any:
        spark.dataSource.register(self._store.source)
        reader = spark.readStream.format(self._store.source.name())
        options = self._filled(self._store.options)
        stream = reader.options(**options).load()
        if source := _program.loading(self._store.source):
            form = f"spark.dataSource.register({source[0]})\n"
            form += "return spark.readStream.format(%s).options(**{**%s, **options}).load()"
            tell("STREAM", form, *source[1], self._store.source.name(), options)
            known = self._store.id in stream.columns
            tell("ID", "return int(row[%s])", self._store.id if known else self._columns.id)
        # A connector chooses its own columns and types, so only those count that it shares.
        shared = set(stream.dtypes) & set(self._columns.types.items())
        self._compared = [name for name, _ in shared if name != self._columns.id]
        return stream

    def id_of(self, row: Any) -> int:
        return int(row[self._store.id if self._store.id in row else self._columns.id])

    def values_of(self, each: int) -> dict[str, Any]:
        row = self._row(each)
        return {name: row[name] for name in self._compared}

    def options_to_start_at(self, each: int) -> dict[str, str]:
        return self._filled(self._store.start_options, id=str(each))


@dataclass
class SqliteStore(_Store):
    """A table in a SQLite file of its own, whose rows are updated, deleted and expired."""

    table: str = "{name}"
    delivery: str | None = None

    holds: ClassVar = ("bigint", "int", "double", "string", "binary")

    def new_fixture(self, context: FixtureContext) -> SimpleNamespace:
        # An update gives the kit's own table a higher id. Only you know what it does to yours.
        promised = self.delivery is not None or self.schema == KITS_OWN
        return self._offer(_Table(self, context), () if promised else ABILITIES["Changes"])


class _Table(_Fixture):
    _TYPES: ClassVar = {"double": "REAL", "string": "TEXT", "binary": "BLOB"}

    def __init__(self, store: SqliteStore, context: FixtureContext) -> None:
        path = context.directory / "store.db"
        table = store.table.replace("{name}", context.name)
        super().__init__(store, context, url=str(path), table=table)
        self.delivery = (store.delivery or "latest_state").replace("-", "_")
        self._table = '"' + table.replace('"', '""') + '"'
        self._id = f'"{self._columns.id}"'
        self._db = sqlite3.connect(path)
        types = self._columns.types.items()
        columns = ", ".join(f'"{name}" {self._TYPES.get(kind, "INTEGER")}' for name, kind in types)
        # With a write-ahead log, no reader is turned away during a write.
        tell("STEP", "db = sqlite3.connect(%s)", str(path))
        self._define("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = OFF")
        self._define(f"CREATE TABLE {self._table} ({columns}, PRIMARY KEY ({self._id}))")

    def _define(self, statement: str) -> None:
        self._db.execute(statement)
        tell("STEP", "db.execute(%s)", statement)

    def _change(self, statement: str, rows: list[tuple[Any, ...]], spelt: str = "") -> None:
        with self._db:
            self._db.executemany(statement, rows)
        tell("STEP", f"db.executemany(%s, {spelt or literal(rows)})\ndb.commit()", statement)

    def append(self, ids: list[int]) -> None:
        marks = ", ".join("?" * len(self._columns.types))
        rows = [tuple(self._row(each).values()) for each in ids]
        spelt = f"[tuple(row.values()) for row in {self._in_a_program(ids)}]"
        self._change(f"INSERT INTO {self._table} VALUES ({marks})", rows, spelt)

    def update(self, each: int, new_id: int) -> None:
        self._keys[new_id] = self._keys.get(each, each)
        ids = (self._columns.id_value(new_id), self._columns.id_value(each))
        self._change(f"UPDATE {self._table} SET {self._id} = ? WHERE {self._id} = ?", [ids])

    def delete(self, each: int) -> None:
        self.expire([each])

    def expire(self, ids: list[int]) -> None:
        values = [(self._columns.id_value(each),) for each in ids]
        self._change(f"DELETE FROM {self._table} WHERE {self._id} = ?", values)

    def gone_among(self, ids: list[int]) -> list[int]:
        return ids

    def close(self) -> None:
        self._db.close()


@dataclass
class FolderStore(_Store):
    """A folder of JSON lines. Each file is written under a name that begins with a dot, and then
    renamed to the next of `00000001.json`, `00000002.json` and so on."""

    holds: ClassVar = ("bigint", "int", "double", "string")

    def new_fixture(self, context: FixtureContext) -> SimpleNamespace:
        return self._offer(_Folder(self, context))


class _Folder(_Fixture):
    def __init__(self, store: FolderStore, context: FixtureContext) -> None:
        super().__init__(store, context)
        self._folder = context.directory
        self._files: dict[Path, list[int]] = {}

    def append(self, ids: list[int]) -> None:
        self.begin(ids).commit()

    def begin(self, ids: list[int]) -> SimpleNamespace:
        draft = self._folder / f".{ids[0]}.tmp"
        lines = (json.dumps(self._row(each), ensure_ascii=False) + "\n" for each in ids)
        draft.write_text("".join(lines), encoding="utf-8")
        tell("STEP", f"write_json(%s, {self._in_a_program(ids)})", str(draft))

        def commit() -> None:
            placed = draft.rename(self._folder / f"{len(self._files) + 1:08}.json")
            self._files[placed] = ids
            tell("STEP", "os.rename(%s, %s)", str(draft), str(placed))

        return SimpleNamespace(commit=commit, rollback=lambda: self._remove(draft))

    def _remove(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        tell("STEP", "Path(%s).unlink(missing_ok=True)", str(path))

    def expire(self, ids: list[int]) -> None:
        allowed = set(ids)
        for path, held in self._files.items():
            if allowed.issuperset(held):
                self._remove(path)

    def gone_among(self, ids: list[int]) -> list[int]:
        gone = {each for path, held in self._files.items() if not path.exists() for each in held}
        return [each for each in ids if each in gone]
