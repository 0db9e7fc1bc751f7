"""The columns of a ready-made store, and the values that readers tend to get wrong."""

import re
from collections.abc import Collection
from typing import Any

KITS_OWN = "id BIGINT, body STRING, number BIGINT, ratio DOUBLE, raw_bytes BINARY"

_LARGE = 100_000
_TEXTS = ("text{}", "Zoë 名前 😀 {}", None, "", " {} ", 'it\'s "{}", \\n;', "two\nlines\t{}")
_SAMPLES: dict[str, tuple[Any, ...]] = {
    "string": _TEXTS,
    "bigint": (7, 2**53 + 1, None, -(2**63), 2**63 - 1),
    "int": (7, -(2**31), None, 2**31 - 1, 0),
    "double": (1.5, 0.1 + 0.2, None, -1.7976931348623157e308),
    "binary": (b"abc", b"\x00\xff\xc3(", None, b""),
}
_OTHER_NAMES = {"long": "bigint", "integer": "int", "text": "string"}
_COLUMN = re.compile(r"\s*(\w+)\s+(\w+.*?)(\s+not\s+null)?\s*", re.IGNORECASE | re.DOTALL)


class Columns:
    """The id is written to the column of that name, or else to the first."""

    def __init__(self, schema: str, id_column: str, held: Collection[str]) -> None:
        self.types: dict[str, str] = {}
        self.left_out: list[str] = []
        self._required: set[str] = set()
        for declaration in re.split(r",(?![^(<]*[)>])", schema):
            parts = _COLUMN.fullmatch(declaration)
            if not parts:
                raise ValueError(
                    "The schema is no list of columns such as 'id BIGINT, body STRING'."
                )
            name, kind = parts[1], _OTHER_NAMES.get(parts[2].lower(), parts[2].lower())
            if kind not in held:
                self.left_out.append(f"{name} {parts[2]}")
                continue
            self.types[name] = kind
            if parts[3]:
                self._required.add(name)
        self.id = id_column if id_column in self.types else next(iter(self.types), "")
        if self.types.get(self.id) not in ("bigint", "int", "string"):
            raise ValueError("No column can hold the id: give it the type BIGINT, INT or STRING.")

    def id_value(self, each: int) -> int | str:
        return str(each) if self.types[self.id] == "string" else each

    def row(self, each: int, key: int) -> dict[str, Any]:
        """An update changes the id alone, so the other values go by the record's first id."""
        values = {name: self._value(name, key) for name in self.types}
        return {**values, self.id: self.id_value(each)}

    def _value(self, name: str, key: int) -> Any:
        samples = _SAMPLES[self.types[name]]
        if name in self._required:
            samples = tuple(each for each in samples if each is not None)
        value = samples[key % len(samples)]
        if isinstance(value, str):
            # A history's ids begin at 1 or at 101.
            return value.format(key) + ("x" * _LARGE if key in (1, 101) else "")
        return value
