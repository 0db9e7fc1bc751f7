"""Turns keyword arguments into the kit's `Settings`."""

import difflib
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

# pytest would print these frames' arguments, and the settings among them may hold secrets.
__tracebackhide__ = True

DEFAULT_REPORTS = Path("build", "source-tck")

_PLAIN = {"name", "seed", "histories", "batch_scale", "another_node", "catalogue_version"}
_SWITCHES = {
    "strict",
    "fail_fast",
    "at_least_once",
    "side_by_side",
    "one_store_at_a_time",
    "one_time_zone",
}
_SECONDS = {"transaction_hold", "visibility_deadline", "call_deadline", "time_limit"}
_PATHS = {"report_directory", "work_directory"}
_PAIRS = {"limit_option", "latest_option", "shard"}
_TABLES = {"spark_conf": "withSparkConf", "waivers": "withWaiver", "option_sets": "withOptionSet"}
_LISTS = {"only", "shown_options", "earlier_release"}
_OF_THE_CALL = {"replay", "progress"}
_NAMES = {"profile", *_LISTS, *_TABLES} | _PLAIN | _SWITCHES | _SECONDS | _PATHS | _PAIRS
_PROFILES = ("quick", "standard", "thorough")


def require_known(settings: Mapping[str, Any]) -> None:
    known = sorted(_NAMES | _OF_THE_CALL)
    for name in settings:
        if name not in known:
            nearest = difflib.get_close_matches(name, known, n=1, cutoff=0)[0]
            raise TypeError(f"Unknown setting '{name}'. Did you mean '{nearest}'?")
    if str(settings.get("profile", "quick")).lower() not in _PROFILES:
        raise ValueError(f"The profile is one of: {', '.join(_PROFILES)}")


def to_java(settings: Mapping[str, Any], gateway: Any) -> Any:
    from py4j.protocol import Py4JError, Py4JJavaError

    made = gateway.jvm.io.sourcetck.Settings.defaults()
    for name, value in settings.items():
        try:
            made = made if name in _OF_THE_CALL else _with(made, name, value, gateway)
        except Py4JJavaError as error:
            raise ValueError(f"{name}: {error.java_exception.getMessage()}") from None
        except (Py4JError, TypeError, AttributeError):
            raise TypeError(f"The setting {name} cannot be a {type(value).__name__}.") from None
    return made


def _with(made: Any, name: str, value: Any, gateway: Any) -> Any:
    jvm = gateway.jvm
    if name in _TABLES:
        for key, entry in value.items():
            text = {k: _text(v) for k, v in entry.items()} if name == "option_sets" else None
            made = getattr(made, _TABLES[name])(key, _text(entry) if text is None else text)
        return made
    method = getattr(made, "withStrictMode" if name == "strict" else _java_name(name))
    if name in _SWITCHES:
        return method() if value else made
    if name in _SECONDS:
        seconds = value.total_seconds() if isinstance(value, timedelta) else value + 0
        return method(jvm.java.time.Duration.ofMillis(round(1000 * seconds)))
    if name in _PATHS:
        return method(_java_path(value, jvm))
    if name == "earlier_release":
        folders = [value] if isinstance(value, str | Path) else list(value)
        entries = gateway.new_array(jvm.java.nio.file.Path, len(folders))
        entries[:] = [_java_path(folder, jvm) for folder in folders]
        return method(entries)
    if name in _PAIRS:
        return method(*value)
    if name == "profile":
        return method(jvm.io.sourcetck.Profile.valueOf(value.upper()))
    if name in _LISTS and value:
        first, *more = [value] if isinstance(value, str) else value
        rest = gateway.new_array(jvm.String, len(more))
        rest[:] = more
        return method(first, rest)
    return made if name == "shown_options" else method(value)


def _java_path(path: str | Path, jvm: Any) -> Any:
    return jvm.java.io.File(str(Path(path).absolute())).toPath()


def _java_name(name: str) -> str:
    return "with" + name.title().replace("_", "")


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
