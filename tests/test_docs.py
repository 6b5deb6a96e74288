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

from clir.experiments.demo import compare_translators, set_up

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
ENVIRONMENT = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}


def examples(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    compare_translators(set_up(folder), folder)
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


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
    return anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)", page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_pages_that_the_code_names_exist():
    files = [*ROOT.glob("clir/**/*.py"), *ROOT.glob("tools/**/*.py"), *ROOT.glob("tests/**/*.py")]
    code = " ".join(file.read_text("utf-8") for file in files)
    named = set(re.findall(r"\bdocs/[\w/]+\.md", code))
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []
