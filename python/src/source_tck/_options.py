"""The options that pytest and the command share. Each overrides the subject's own setting."""

import argparse
import os
import random
from collections.abc import Callable
from typing import Any

_MOST_SEEDS = 1_000_000_000


def seed(text: str) -> int:
    return random.randrange(_MOST_SEEDS) if text == "random" else int(text)


def shard(text: str) -> tuple[int, int]:
    number, count = text.split("/")
    return int(number), int(count)


_OPTIONS: dict[str, dict[str, Any]] = {
    "profile": {"choices": ("quick", "standard", "thorough"), "help": "How much to explore."},
    "seed": {"type": seed, "metavar": "N", "help": "A whole number, or random."},
    "strict": {"action": "store_const", "const": True, "help": "Refuse waivers and notes."},
    "only": {
        "type": lambda text: text.split(","),
        "metavar": "NAMES",
        "help": "Play only these areas or scenarios.",
    },
    "shard": {"type": shard, "metavar": "N/COUNT", "help": "Play one share of the run."},
    "earlier-release": {
        "type": lambda text: text.split(os.pathsep),
        "metavar": "PATH",
        "help": "Folders or wheels that hold an earlier release, to check the upgrade from it.",
    },
    "replay": {"metavar": "FILE", "help": "Run one saved history alone."},
    "reports": {"metavar": "DIR", "help": "Where reports go (default: build/source-tck)."},
}


def declare(add: Callable[..., object], prefix: str) -> None:
    for name, details in _OPTIONS.items():
        add(prefix + name, **details)


def settings_in(parsed: argparse.Namespace, prefix: str = "") -> dict[str, Any]:
    names = [name.replace("-", "_") for name in _OPTIONS]
    given = {name: getattr(parsed, prefix + name, None) for name in names}
    given["report_directory"] = given.pop("reports")
    return {name: value for name, value in given.items() if value is not None}
