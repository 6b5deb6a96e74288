"""Runs every ```sh and ```python example in the docs, each page in a folder of its own."""

import contextlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from clir.experiments.demo import set_up

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
ENVIRONMENT = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}


def examples(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    set_up(folder)
    return folder


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, demo, tmp_path, cli):
    names = {}
    with contextlib.chdir(shutil.copytree(demo, tmp_path / "work")):
        for language, code in examples(page):
            if language == "python":
                exec(code, names)
            elif re.search(r"[|<>$*]|^(?!clir |#|\s|$)", code, re.M):
                subprocess.run(
                    ["bash", "-eo", "pipefail", "-c", code],
                    check=True,
                    env=os.environ | ENVIRONMENT,
                )
            else:  # in this process, which saves a start-up for each line
                for line in code.replace("\\\n", " ").splitlines():
                    if words := shlex.split(line, comments=True):
                        outcome = cli(*words[1:])
                        assert outcome.status == 0, (line, outcome.err)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
