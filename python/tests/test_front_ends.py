"""pytest and the command, each in a process of its own, as a user runs them."""

import json
import os
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

FAULTY_TEST = """
import pytest, source_tck
from pyspark.sql import SparkSession
from faulty_readers import RefusesEqualOffsets
from specimens import Fixture

@pytest.fixture(scope="session")
def spark():
    return SparkSession.builder.config("spark.ui.enabled", "false").getOrCreate()

def test_before(spark):
    assert spark.range(1).count() == 1

class TestMine(source_tck.SourceConformanceTest, only="an-empty-store", fail_fast=True):
    def new_fixture(self, context):
        return Fixture(RefusesEqualOffsets, context.directory)

def test_after(spark):
    assert spark.range(2).count() == 2
"""


def shell(command, folder, **variables):
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(Path(__file__).parent),
        **variables,
    }
    return subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def test_pytest_beside_a_projects_session_shows_the_fault_and_how_to_rerun_it(tmp_path):
    project = tmp_path / "my project"
    project.mkdir()
    (project / "test_mine.py").write_text(FAULTY_TEST)

    run = shell("pytest -v -rsf", project, CI="true")

    assert "1 failed, 3 passed" in run.stdout, run.stdout
    assert run.stdout.count("Fault id: ") == 1
    assert re.search(r"test_rule\[offset-empty-store] FAILED", run.stdout)
    assert re.search(r'> +\d .*\n(.*\n)+.*faulty_readers.py", line \d+, in partitions', run.stdout)
    assert "would judge only Spark's own wrapper" in run.stdout
    assert shell("source-tck gate build/source-tck", project).returncode == 1

    pasted = shell(re.search(r"pytest .*--tck-replay=.*", run.stdout).group(), project)

    assert "offset-empty-store failed" in pasted.stdout, pasted.stdout


def test_run_that_is_cut_fails_no_rule_and_lists_no_skips(tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "import source_tck\n"
        "class TestMine(source_tck.SourceConformanceTest):\n"
        "    def new_fixture(self, context): raise OSError('the broker is down')\n"
    )

    run = shell("pytest -ra", tmp_path, CI="true")

    assert re.findall(r"(?m)^FAILED \S+::(\S+)", run.stdout) == ["test_rule[whole-run]"]
    assert "the broker is down" in run.stdout
    assert re.search(r"were not reached: \d\d", run.stdout)
    assert not re.search("SKIPPED|skipped|sss", run.stdout), run.stdout


def test_worker_that_cannot_start_is_a_problem_of_the_set_up(tmp_path):
    (tmp_path / "pyarrow.py").write_text("import sys\nif sys.argv == ['-c']: raise ImportError")

    run = shell("source-tck verify --subject source_tck.reference:LinesSubject", tmp_path)

    assert run.returncode == 2, run.stdout
    assert re.search("set-up.*cannot start a Python worker.*PyArrow", run.stdout), run.stdout


def test_run_that_cannot_start_withdraws_its_own_earlier_report_and_no_other(tmp_path):
    reports = {}
    for name in ("LinesSubject", "Other"):
        reports[name] = tmp_path / "build/source-tck" / name / "report.json"
        reports[name].parent.mkdir(parents=True)
        subject = {"name": name, "className": "source_tck.reference.LinesSubject"}
        reports[name].write_text(json.dumps({"subject": subject}))

    shell(
        "source-tck verify --subject source_tck.reference:LinesSubject", tmp_path, SPARK_REMOTE=""
    )

    assert "UNFINISHED" in reports["LinesSubject"].read_text()
    assert "UNFINISHED" not in reports["Other"].read_text()


@pytest.mark.parametrize(
    ("arguments", "variables", "said"),
    [
        ("verify --subject nowhere:Subject", {}, "must be MODULE:CLASS"),
        ("verify --subject pathlib:Path", {}, "has no method new_fixture"),
        (
            "verify --subject source_tck.reference:LinesSubject",
            {"SPARK_REMOTE": "local"},
            "Connect",
        ),
        ("rules", {"JAVA_HOME": "/nowhere"}, "needs Java 17"),
    ],
)
def test_mistake_gets_one_sentence_and_no_verdict(arguments, variables, said, tmp_path):
    run = shell(f"source-tck {arguments}", tmp_path, **variables)

    assert (run.returncode, len(run.stdout.splitlines())) == (2, 1), run.stdout
    assert said in run.stdout


def test_package_and_jar_have_one_version(tmp_path):
    assert shell("source-tck --version", tmp_path).stdout.split()[-1] == version("source-tck")
