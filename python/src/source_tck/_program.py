"""Tells the engine what a reproduction must say to do the same as a subject or a ready-made store.

The helpers that the code calls are in the engine's skeleton of a reproduction.
"""

import inspect
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

_TOLD: ContextVar[list[Any]] = ContextVar("told")

# These make no difference to a stream, whoever wrote them.
_QUESTIONS = {"values_of", "gone_among", "older_spelling", "close"}
_MEMBERS = {"ids_of": "id_of", "operate": "operations", "operations": ""}


class Ready:
    """Marks the fixtures of ready-made stores."""


@contextmanager
def listening() -> Iterator[list[Any]]:
    token = _TOLD.set([])
    try:
        yield _TOLD.get()
    finally:
        _TOLD.reset(token)


def tell(part: str, form: str, *values: Any) -> None:
    """The form has %s for each value. A value is the user's text, or a dict of options."""
    _TOLD.get([]).append((part, form, values))


def literal(value: Any) -> str:
    """One of the kit's own values, as part of a form."""
    short = re.sub("(x{80,})(['\"])", lambda run: f"{run[2]} + 'x' * {len(run[1])}", ascii(value))
    return short.replace("%", "%%")


def note_call(target: object, method: str) -> None:
    """A program cannot stand alone once a member that the user wrote has been called."""
    member = getattr(target, _MEMBERS.get(method, method), None)
    is_ready = isinstance(getattr(member, "__self__", None), Ready)
    is_of_a_fixture = hasattr(target, "read_stream")
    is_code = callable(member) or method == "operate"
    if is_of_a_fixture and is_code and not is_ready and method not in _QUESTIONS:
        _TOLD.get().append("USERS_CODE")


def note_subject(subject: object) -> None:
    try:
        inspect.signature(type(subject)).bind()
    except (TypeError, ValueError):
        return  # Only the user can make it again.
    if found := loading(type(subject)):
        tell("SUBJECT", found[0], *found[1])


def loading(kind: type) -> tuple[str, list[str]] | None:
    """The form and the values of an expression that imports the class, if one can."""
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    if file is None or kind.__module__ == "__main__" or "<" in kind.__qualname__:
        return None
    path = Path(file).absolute()
    root = path.parents[kind.__module__.count(".") + (path.stem == "__init__")]
    is_of_the_project = root.is_relative_to(Path.cwd()) and root.name != "site-packages"
    address = f"{kind.__module__}:{kind.__qualname__}"
    return "load(%s, %s)", [address, os.path.relpath(root) if is_of_the_project else "."]
