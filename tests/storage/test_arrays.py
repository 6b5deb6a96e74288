import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clir import ClirError
from clir.storage.arrays import ArrayFile, in_memory, write_arrays
from clir.storage.atomic import replacing
from clir.storage.strings import Strings

TABLE = np.arange(12, dtype=np.int32).reshape(4, 3)


def write(path, version=1, compress=False):
    with write_arrays(path, "table", version, compress) as file:
        file.meta["unit"] = "cm"
        file.add("nothing", np.empty(0))
        file.add("table", TABLE)
    return path


@pytest.mark.parametrize("compress", [False, True])
def test_arrays_come_back(tmp_path, compress):
    file = ArrayFile(write(tmp_path / "f", compress=compress), "table", 1)
    assert np.array_equal(file["table"], TABLE)
    assert (len(file["nothing"]), file.meta) == (0, {"unit": "cm"})


def test_every_changed_byte_and_every_cut_is_noticed(tmp_path):
    whole, path = write(tmp_path / "f").read_bytes(), tmp_path / "g"
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            path.unlink(missing_ok=True)
            path.write_bytes(damaged)
            with pytest.raises(ClirError, match="damaged"):
                ArrayFile(path, "table", 1).verify()


def test_another_kind_or_a_later_version_is_refused(tmp_path):
    with pytest.raises(ClirError, match="table, not a lexicon"):
        ArrayFile(write(tmp_path / "f"), "lexicon", 1)
    with pytest.raises(ClirError, match=r"version 2.*Upgrade"):
        ArrayFile(write(tmp_path / "g", version=2), "table", 1)


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "out") as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_output_to_a_redirected_stream_is_appended(tmp_path):
    (tmp_path / "all").write_text("old ")
    with (tmp_path / "all").open("a") as stream, replacing(f"/dev/fd/{stream.fileno()}") as file:
        file.write(b"new")
    assert (tmp_path / "all").read_text() == "old new"


@given(st.sets(st.text("añ北 ", max_size=3)).map(sorted), st.booleans())
def test_strings_behave_as_a_sorted_list(listed, starts):
    strings = Strings(in_memory("s", 1, lambda f: Strings.write(f, "s", listed, starts)), "s")
    assert list(strings) == listed
    assert strings.take(np.arange(len(listed))[::-1]) == listed[::-1]
    assert [strings.find(s) for s in [*listed, "absent"]] == [*range(len(listed)), -1]
