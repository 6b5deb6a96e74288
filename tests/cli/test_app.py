import os
import subprocess
import sys
from pathlib import Path

import pytest

from clir.cli.app import MODULES

ROOT = Path(__file__).parents[2]
SUBCOMMANDS = {"thesaurus": ["build", "show", "export"], "lexicon": ["add", "list"]}
COMMANDS = [
    f"{name} {sub}".strip()
    for names in MODULES.values()
    for name in names
    for sub in SUBCOMMANDS.get(name, [""])
]


def clir(*arguments, **environment):
    command = [sys.executable, "-X", "importtime", "-m", "clir", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(cli, command):
    assert f"clir {command}" in cli(*command.split(), "--help").out.partition("Example")[2]


def test_help_and_eval_start_without_numba(tmp_path):
    (tmp_path / "run").write_text("1 Q0 en-011 1 1.0 r\n")
    for arguments in (["--help"], ["eval", ROOT / "qrels/sample.en.txt", tmp_path / "run"]):
        assert b" numba" not in clir(*arguments).stderr


def test_a_locale_that_is_not_utf8_changes_nothing(tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    (tmp_path / "archive").mkdir()
    (tmp_path / "archive/año.txt").write_text("El niño juega.", "utf-8")
    clir("index", tmp_path / "index", tmp_path / "archive", "--lang", "es", **ascii_only)
    found = clir("search", tmp_path / "index", "niño", "--from", "es", **ascii_only).stdout.decode()
    assert "El niño juega." in found
    assert "año.txt" in found


def test_the_demo_can_be_run_twice(cli, tmp_path):
    first, second = cli("demo", tmp_path), cli("demo", tmp_path)
    assert "Unemployment" in first.out
    assert (second.status, second.out) == (0, first.out)


def test_the_demo_overwrites_nothing_of_the_users(cli, tmp_path):
    (tmp_path / "topics").mkdir()
    (tmp_path / "topics/sample.es.tsv").write_text("mine")
    assert cli("demo", tmp_path).status == 1
    assert (tmp_path / "topics/sample.es.tsv").read_text() == "mine"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a POSIX shell and /dev/full")
@pytest.mark.parametrize(
    ("redirection", "status", "message"),
    [
        (">&-", 0, b""),
        ("<&- >&- 2>&-", 0, b""),
        (">/dev/full", 1, b"Error: No space left on device\n"),
    ],
)
def test_a_closed_or_full_output_gives_no_traceback(tmp_path, redirection, status, message):
    (tmp_path / "run").write_text("1 Q0 a 1 1.0 r\n")
    (tmp_path / "qrels").write_text("1 0 a 1\n")
    command = f"'{sys.executable}' -m clir eval qrels run {redirection}"
    done = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (status, message)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["serch"], "Did you mean 'search'?"),
        (["search", "index", "tren", "--cutoff", "nan"], "not a valid number"),
        (["search", "index", "tren", "-k", "0"], "not in the range"),
    ],
)
def test_a_mistyped_command_line_is_told_why(cli, arguments, message):
    done = cli(*arguments)
    assert done.status == 2
    assert message in done.err
