"""The `source-tck` command. It checks Python subjects itself, and hands the rest to the jar."""

import importlib
import itertools
import operator
import os
import subprocess
import sys
import traceback
from pathlib import Path

from source_tck import _verify_file, _verify_flags
from source_tck._jar import JAR
from source_tck._run import Run, run
from source_tck._spark import SetupError

_PASSED, _VIOLATION, _NO_VERDICT = 0, 1, 2


def main() -> int:
    arguments = sys.argv[1:]
    try:
        if arguments[:1] == ["verify"] and _is_for_python(arguments[1:]):
            return _verify(arguments[1:])
        return _run_jar(arguments)
    except (SetupError, TypeError, ValueError, FileNotFoundError) as error:
        print(f"source-tck: {error}", file=sys.stderr)
    except Exception:  # Python would end with 1, which means that a rule is broken.
        traceback.print_exc()
    return _NO_VERDICT


def _run_jar(arguments: list[str]) -> int:
    home = os.environ.get("JAVA_HOME")
    java = [str(Path(home, "bin", "java")) if home else "java", "-XX:TieredStopAtLevel=1"]
    jar = ["-Dsourcetck.launcher=source-tck", "-jar", str(JAR)]
    try:
        # A JVM that cannot start ends with 1 too.
        subprocess.run([*java, "--dry-run", *jar], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SetupError("This command needs Java 17 or newer: mend PATH or JAVA_HOME.") from error
    return subprocess.run([*java, *jar, *arguments]).returncode


def _is_for_python(arguments: list[str]) -> bool:
    """A Python source is named with a colon, and a subject of the JVM needs its jars."""
    words = [word for each in arguments for word in each.split("=", 1)]
    flags = list(itertools.pairwise(words))
    for before, word in zip(["", *words], words, strict=False):
        if os.path.isfile(word) and (before in ("", "--strict") or not before.startswith("-")):
            flags += [
                (f"--{key}", value) for key, value in _verify_file.flags_in(Path(word)).values()
            ]
    given = dict(flags)
    if "--format" in given:
        return ":" in given["--format"] or given.get("--store", "").lower() in _verify_flags.STORES
    return given.keys().isdisjoint({"--classpath", "-cp", "--jars", "--packages"})


def _verify(arguments: list[str]) -> int:
    parsed = _verify_flags.parse(arguments)
    sys.path.insert(0, str(parsed.file.absolute().parent) if parsed.file else os.getcwd())
    settings = _verify_flags.settings_in(parsed)
    if bool(parsed.format) == bool(parsed.subject):
        raise ValueError("Give either --subject or --format, each as MODULE:CLASS.")
    subjects = [_load(name) for name in parsed.subject or []]
    subjects = subjects or [_verify_flags.store_for(_load(parsed.format), parsed)]
    command = _verify_flags.command_for(arguments) if parsed.format or parsed.file else None
    runs = [run(subject, settings, command) for subject in subjects]
    for each in runs:
        for report in each.reports:
            print(f"{report.summary}\nReport: {report.folder / 'report.html'}\n")
    return _exit_status(runs)


def _load(address: str) -> object:
    module, _, name = address.partition(":")
    try:
        return operator.attrgetter(name)(importlib.import_module(module))
    except (ImportError, AttributeError) as error:
        raise SetupError(f"Cannot load {address}, which must be MODULE:CLASS: {error}") from error


def _exit_status(runs: list[Run]) -> int:
    if all(report["mended"] for each in runs for report in each.reply["reports"]):
        print("The replayed history no longer fails. Only a whole run gives a verdict.")
        return _PASSED
    verdicts = {report.verdict for each in runs for report in each.reports}
    if "NONCONFORMANT" in verdicts:
        return _VIOLATION
    return _NO_VERDICT if "INCONCLUSIVE" in verdicts else _PASSED
