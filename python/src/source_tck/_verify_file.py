"""Reads a file of `key = value` lines as the flags of `verify`, as the jar does."""

import difflib
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

_MOST_BYTES = 1 << 20
_ENTRY = re.compile(r"(?:--)?([\w-]+)(?:\.([^=]*?))?\s*=\s*(.*)", re.DOTALL)


def flags_in(file: Path) -> dict[int, tuple[str, str]]:
    """Each key and its value, by the number of its line."""
    flags = {}
    for number, entry in _entries(file):
        parts = _ENTRY.fullmatch(entry)
        if not parts:
            raise ValueError(
                f"{file}, line {number}: Expected key = value, such as store = sqlite."
            )
        value = re.sub(r"""^"([^"]*)"$|^'([^']*)'$""", r"\1\2", parts[3])
        key = parts[1].lower().replace("_", "-")
        flags[number] = (key, f"{parts[2]}={value}" if parts[2] else value)
    return flags


def require_known(key: str, known: Collection[str]) -> None:
    if key not in known:
        nearest = difflib.get_close_matches(key, known, n=1, cutoff=0)[0]
        raise ValueError(f"Unknown key '{key}'. Did you mean '{nearest}'?")


def with_variables(text: str) -> str:
    def value(variable: re.Match[str]) -> str:
        if variable[1] not in os.environ:
            raise ValueError(f"The environment has no variable {variable[1]}.")
        return os.environ[variable[1]]

    return re.sub(r"\$\{(\w+)\}", value, text)


def _entries(file: Path) -> Iterator[tuple[int, str]]:
    if file.stat().st_size > _MOST_BYTES:
        raise ValueError(f"{file} is over 1 MiB, and so no file of options.")
    try:
        lines = file.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise ValueError(f"{file} is not UTF-8. Save it in that encoding.") from None
    first, indent, entry = 0, 0, ""
    for number, line in enumerate(lines, 1):
        text, depth = line.strip(), len(line) - len(line.lstrip())
        if not text or text.startswith("#"):
            continue
        if entry and depth > indent:
            entry += " " + text
            continue
        if entry:
            yield first, entry
        first, indent, entry = number, depth, text
    if entry:
        yield first, entry
