"""The ready-made stores, from Python and from a file of options."""

import os
import subprocess
import sys

import pytest

import source_tck
from source_tck import _command, _verify_flags
from source_tck.stores import FolderStore, SqliteStore
from store_readers import Files

FILE = """\ufeff# A comment\r
Format = store_readers:NullBecomesEmpty\r
store = sqlite\r
option.path = {url}\r
option.table = "{table}"\r
option.password = ${STORE_PASSWORD}\r
profile = quick\r
fail_fast = true\r
out = reports\r
"""


@pytest.mark.usefixtures("spark_is_running")
def test_folder_hides_a_half_written_file_from_a_correct_reader(tmp_path):
    store = FolderStore(Files, {"path": "{dir}"})

    report = source_tck.verify(store, report_directory=tmp_path, only="a-slow-transaction")

    assert not report.faults, report.summary
    assert report.rules["transactions-are-exact"].status == "PASSED"
    assert report.rules["values-match-the-store"].status == "PASSED"


@pytest.mark.usefixtures("spark_is_running")
def test_file_finds_a_wrong_value_and_keeps_its_secret(tmp_path, monkeypatch, capsys):
    (tmp_path / "mine.tck").write_text(FILE, encoding="utf-8", newline="")
    monkeypatch.setenv("STORE_PASSWORD", "open-sesame")
    monkeypatch.setattr("sys.argv", ["source-tck", "verify", str(tmp_path / "mine.tck")])

    assert _command.main() == 1
    report = (tmp_path / "reports" / "mine" / "report.json").read_text("utf-8")
    assert "values-match-the-store/wrong-value/body" in report
    assert "open-sesame" not in report + "".join(capsys.readouterr())
    assert '"store_readers.NullBecomesEmpty"' in report

    (program,) = (tmp_path / "reports" / "mine").glob("reproduce_*.py")
    variables = {**os.environ, "REPRODUCE_PASSWORD": "x"}
    run = subprocess.run([sys.executable, program], env=variables, capture_output=True, text=True)
    assert "source_tck" not in program.read_text()
    assert run.returncode == 1, run.stdout + run.stderr
    assert "Expected: body = None\nArrived:  body = \n" in run.stdout


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("optoin.path = x", "line 2: Unknown key 'optoin'. Did you mean 'option'?"),
        ("hunter2", "line 2: Expected key = value"),
        ("histories = many", "line 2: .*many"),
        ("option.key = ${NO_SUCH_VARIABLE}", "line 2: The environment has no variable"),
    ],
)
def test_mistake_in_a_file_names_its_line(tmp_path, line, message):
    (tmp_path / "a.tck").write_text(f"store = sqlite\n{line}\n")

    with pytest.raises(ValueError, match=message):
        _verify_flags.parse([str(tmp_path / "a.tck")])


def test_options_that_aim_at_real_data_are_refused():
    with pytest.raises(ValueError, match="real data"):
        SqliteStore(Files, {"path": "orders.db"})


def test_type_that_the_store_cannot_hold_is_named(capsys):
    FolderStore(Files, {"path": "{dir}"}, schema="id BIGINT, price DECIMAL(9, 2), body STRING")

    assert "left out: price DECIMAL(9, 2)" in capsys.readouterr().err
