"""Installs into a clean environment, away from the checkout, as a user would."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.skipif("CLIR_TEST_INSTALL" not in os.environ, reason="needs the network")


def test_the_demo_runs_from_a_wheel_and_a_git_url_when_the_install_is_read_only(tmp_path):
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PYTHONPATH": ""}

    def call(*command):
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done

    call(sys.executable, "-m", "venv", "env")
    pip, clir = tmp_path / "env/bin/pip", tmp_path / "env/bin/clir"
    call(pip, "install", "--no-compile", f"git+{ROOT.as_uri()}")
    (package,) = tmp_path.glob("env/lib/*/site-packages/clir")
    from_git = {path.relative_to(package) for path in package.rglob("*")}

    call(pip, "wheel", "--no-deps", ROOT)
    call(pip, "install", "--no-compile", "--no-deps", "--force-reinstall", *tmp_path.glob("*.whl"))
    assert {path.relative_to(package) for path in package.rglob("*")} == from_git

    # Permissions don't stop root, but a file in the place of each cache folder stops anyone.
    for folder in {path.parent for path in package.rglob("*.py")}:
        shutil.rmtree(folder / "__pycache__", ignore_errors=True)
        (folder / "__pycache__").touch()
    first, second = call(clir, "demo"), call(clir, "demo")
    assert "Unemployment" in first.stdout
    assert first.stderr.count("Compiling") == 1
    assert "Compiling" not in second.stderr
