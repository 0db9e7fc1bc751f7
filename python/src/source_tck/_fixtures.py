"""What the kit asks of a fixture, and what its further methods unlock."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


@dataclass(frozen=True)
class FixtureContext:
    """What the kit hands to `new_fixture`.

    `directory` is an empty folder that is deleted afterwards, and its path holds a space. The kit
    adds the `options` of the current `option_set` to the stream by itself. `name` is a fresh name
    for a table or topic, with capital letters on purpose. `relay_to((host, port))` gives a loopback
    address that leads to that server, and whose connections the kit may cut.
    """

    directory: Path
    spark: "SparkSession"
    option_set: str | None
    options: dict[str, str]
    name: str
    relay_to: Callable[[tuple[str, int]], tuple[str, int]]


# A fixture with one of an ability's members must have them all.
ABILITIES = {
    "Changes": ("delivery", "update", "delete"),
    "Compaction": ("compact",),
    "ExpectedValues": ("values_of",),
    "ExplicitStart": ("options_to_start_at",),
    "OlderOffsets": ("older_spelling",),
    "Operations": ("operations",),
    "Outages": ("begin_outage", "end_outage"),
    "Partitions": ("add_partition",),
    "PositionGaps": ("skip_positions",),
    "Retention": ("expire",),
    "SchemaChanges": ("change_schema",),
    "StaleReads": ("begin_stale_reads", "end_stale_reads"),
    "StartPosition": ("starts_at_latest",),
    "Transactions": ("begin",),
}
_RESHARDING = ("close_partition", "split_partition", "remove_partition")
FLAGS = {"ConcurrentAppends": "concurrent_appends", "SharedStore": "shared_store"}
_DELIVERIES = ("appends_only", "every_change", "latest_state")

OPTIONAL = {"close", "set_up", "tear_down", "tolerates_loss", "gone_among", *_RESHARDING}


def member(owner: object, name: str, *arguments: Any) -> Any:
    """Calls a method. A plain attribute stands for a method without parameters."""
    found = getattr(owner, name, None) if name in OPTIONAL else getattr(owner, name)
    return found(*arguments) if callable(found) else found


def interfaces_of(fixture: object) -> list[str]:
    """The Java interfaces that the fixture's members stand for."""
    if fixture is None:
        raise TypeError("new_fixture() returned None")
    if _is_set(fixture, "read_only"):
        _require(fixture, "read_stream")
        return ["ReadOnlyFixture"]
    _require(fixture, "read_stream", "append", "id_of")
    abilities = [name for name, flag in FLAGS.items() if _is_set(fixture, flag)]
    for name, members in ABILITIES.items():
        if any(hasattr(fixture, each) for each in members):
            _require(fixture, *members)
            abilities.append(name)
    if any(hasattr(fixture, each) for each in _RESHARDING):
        abilities.append("Resharding")
    if "Changes" in abilities and str(member(fixture, "delivery")).lower() not in _DELIVERIES:
        raise ValueError(f"A fixture's delivery is one of: {', '.join(_DELIVERIES)}")
    return ["SourceFixture", *(f"ability.{name}" for name in abilities)]


def _is_set(fixture: object, flag: str) -> bool:
    return hasattr(fixture, flag) and bool(member(fixture, flag))


def _require(fixture: object, *members: str) -> None:
    lacking = [name for name in members if not hasattr(fixture, name)]
    if lacking:
        raise TypeError(
            f"{type(fixture).__name__} lacks {', '.join(lacking)}: it needs {', '.join(members)}"
        )
