"""The flags of `source-tck verify` for a Python source, and the store and settings behind them."""

import argparse
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from source_tck import _options, _verify_file
from source_tck.stores import FolderStore, SqliteStore

STORES = {"sqlite": SqliteStore, "folder": FolderStore}


def pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("Expected KEY=VALUE.")
    return key.strip(), _verify_file.with_variables(value.strip())


def boolean(text: str) -> bool:
    return bool(("false", "true").index(text.lower()))


def names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def limit(text: str) -> tuple[str, int]:
    key, _, largest = text.partition("=")
    return key.strip(), int(largest or 2**31 - 1)


# Each flag, with the name of its argument in Python.
_OF_THE_STORE: dict[str, tuple[str, Callable[[str], Any]]] = {
    "option": ("options", pair),
    "start-option": ("start_options", pair),
    "table": ("table", str),
    "schema": ("schema", str),
    "id": ("id", str),
    "delivery": ("delivery", str),
    "start-at-latest": ("starts_at_latest", boolean),
    "tolerated-loss": ("tolerates_loss", boolean),
    "without": ("without", names),
}
_SETTINGS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "conf": ("spark_conf", pair),
    "waiver": ("waivers", pair),
    "limit-option": ("limit_option", limit),
    "latest-option": ("latest_option", pair),
    **{
        flag: (flag.replace("-", "_"), kind)
        for kind, flags in (
            (str, "name"),
            (names, "shown-options"),
            (int, "histories batch-scale catalogue-version"),
            (float, "transaction-hold visibility-deadline call-deadline time-limit"),
            (boolean, "at-least-once another-node one-time-zone one-store-at-a-time"),
            (boolean, "side-by-side fail-fast"),
        )
        for flag in flags.split()
    },
}
# A report adds these to the command that runs a fault again.
_OF_ONE_RUN = ("--seed", "--profile", "--replay", "--only", "--shard")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def _parser() -> _Parser:
    parser = _Parser("source-tck verify", description="Checks Python sources.", allow_abbrev=False)
    add = parser.add_argument
    add("file", nargs="?", type=Path, help="Holds any of these options, as key = value.")
    add("--subject", action="append", metavar="MODULE:CLASS", help="A class with new_fixture.")
    add("--format", metavar="MODULE:CLASS", help="A DataSource, to check on a ready-made store.")
    add("--store", type=str.lower, choices=STORES, help="The ready-made store.")
    add("--option-set", action="append", default=[], metavar="NAME[=KEY=VALUE]")
    add("--out", dest="reports", metavar="DIR", help="The same as --reports.")
    _options.declare(add, "--")
    for flag, (name, kind) in {**_OF_THE_STORE, **_SETTINGS}.items():
        more: dict[str, Any] = {"nargs": "?", "const": True} if kind is boolean else {}
        action = "append" if kind is pair and flag != "latest-option" else "store"
        add(f"--{flag}", dest=name, type=kind, action=action, **more)
    return parser


def parse(arguments: list[str]) -> argparse.Namespace:
    """The command line overrides the file."""
    parser = _parser()
    file = parser.parse_args(arguments).file
    keys = [flag[2:] for flag in parser._option_string_actions if flag not in ("-h", "--help")]
    stored = []
    for number, (key, value) in (_verify_file.flags_in(file) if file else {}).items():
        try:
            _verify_file.require_known(key, keys)
            if key in ("out", "reports", "replay", "earlier-release"):
                value = str(file.parent / value)
            flag = ["--strict"] * boolean(value) if key == "strict" else [f"--{key}={value}"]
            _verify_file.with_variables(value)
            parser.parse_args(flag)
        except ValueError as mistake:
            raise ValueError(f"{file}, line {number}: {mistake}") from None
        stored += flag
    return parser.parse_args(stored + arguments)


def settings_in(parsed: argparse.Namespace) -> dict[str, Any]:
    sets: dict[str, dict[str, str]] = {}
    for entry in parsed.option_set:
        name, _, option = entry.partition("=")
        sets.setdefault(name, {}).update([pair(option)] if "=" in option else [])
    named = {"name": parsed.file.stem} if parsed.file and parsed.format else {}
    given = {**named, **_given(parsed, _SETTINGS), **_options.settings_in(parsed)}
    return {**given, "option_sets": sets} if sets else given


def store_for(source: object, parsed: argparse.Namespace) -> object:
    if not parsed.store:
        raise ValueError(f"Give --store, which is one of: {', '.join(STORES)}.")
    return STORES[parsed.store](source, **{"options": {}, **_given(parsed, _OF_THE_STORE)})


def command_for(arguments: list[str]) -> str:
    """Up to the options that a report adds."""
    kept = [
        word
        for before, word in zip(["", *arguments], arguments, strict=False)
        if before not in _OF_ONE_RUN and word.partition("=")[0] not in _OF_ONE_RUN
    ]
    return f"source-tck verify {shlex.join(kept)} --"


def _given(parsed: argparse.Namespace, flags: dict[str, tuple[str, Any]]) -> dict[str, Any]:
    values = {name: (getattr(parsed, name), kind) for name, kind in flags.values()}
    return {
        name: dict(value) if kind is pair and isinstance(value, list) else value
        for name, (value, kind) in values.items()
        if value is not None
    }
