import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from clir.cli.app import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process."""

    def call(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def data():
    """The folder of public test collections, named by CLIR_TEST_DATA."""
    if "CLIR_TEST_DATA" not in os.environ:
        pytest.skip("CLIR_TEST_DATA is not set")
    return Path(os.environ["CLIR_TEST_DATA"]).resolve()


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """Keeps the user's own lexicons and history out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CLIR_HOME", str(tmp_path_factory.mktemp("home")))
        yield
