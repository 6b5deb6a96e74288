"""Parses files in other processes: on all cores, and so that a crash or a hang costs one file.

Each process has a thread here, which gives it the next file and keeps the frames of its answer
until that file's turn comes. The processes are started afresh, and not by `multiprocessing`, which
would run the user's script again or copy its locks. `worker` is their side of the talk.
"""

import json
import logging
import os
import subprocess
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Condition, Thread

import msgspec

from clir.formats.documents.dispatch import give_up, source_of
from clir.formats.documents.folders import File
from clir.formats.documents.skipping import Skipped
from clir.formats.documents.source import ReadOptions, Watch
from clir.formats.documents.worker import FRAME_HEAD, Kind
from clir.formats.io import limits
from clir.model import ClirError, Document
from clir.model.document import decode_documents
from clir.runtime.threads import cores

Frame = tuple[int, bytes]

_PROGRAM = "from clir.formats.documents.worker import main; main()"
_AHEAD_BYTES = 64 << 20  # of answers that wait for their turn
_MAX_CRASHES = 5  # in the parts of one file, before the rest of it is given up


class Workers:
    """Reads these files ahead. `next_file` gives the documents of each in turn."""

    def __init__(self, files: Sequence[File], options: ReadOptions):
        self._files, self._options = files, options
        self._answers: dict[int, deque[Frame]] = {}
        self._unstarted = iter(range(len(files)))
        self._turn, self._held, self._closed = -1, 0, False
        self._changed = Condition()
        self._processes: set[subprocess.Popen[bytes]] = set()
        count = min(options.workers or cores(), len(files))
        self._threads = [Thread(target=self._serve, daemon=True) for _ in range(count)]

    def __enter__(self) -> "Workers":
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
            for process in self._processes:
                process.kill()
        if not sys.is_finalizing():  # by then they no longer run, and would never end
            for thread in self._threads:
                thread.join()

    def next_file(self, watch: Watch) -> Iterator[Document]:
        with self._changed:
            self._answers.pop(self._turn, None)
            self._turn += 1
            self._changed.notify_all()
        while True:
            kind, data = self._take()
            if kind == Kind.DOCUMENT:
                yield from decode_documents(data)
            elif kind == Kind.SKIPPED:
                watch.skip(Skipped(*json.loads(data)))
            elif kind == Kind.GUESS:
                watch.guessed(json.loads(data))
            elif kind == Kind.LOG:
                logging.getLogger("clir").log(*json.loads(data))
            elif kind == Kind.ERROR:
                raise ClirError(*json.loads(data))
            else:
                if data:  # why the parser stopped
                    source = source_of(self._files[self._turn], self._options, watch)
                    give_up(ClirError(data.decode()), source)
                return

    def _take(self) -> Frame:
        with self._changed:
            self._changed.wait_for(lambda: self._answers.get(self._turn))
            frame = self._answers[self._turn].popleft()
            self._held -= len(frame[1])
            self._changed.notify_all()
            return frame

    def _keep(self, number: int, frame: Frame) -> None:
        with self._changed:
            frames = self._answers.setdefault(number, deque())
            while self._held > _AHEAD_BYTES and (frames or number != self._turn):
                if self._closed:
                    return
                self._changed.wait()
            frames.append(frame)
            self._held += len(frame[1])
            if number == self._turn:
                self._changed.notify_all()

    def _serve(self) -> None:
        process = None
        for number in self._unstarted:
            try:
                process = self._read(number, process)
            except OSError as error:
                cause = f"cannot start a process to read files ({error}); give --workers 0"
                self._keep(number, (Kind.ERROR, json.dumps([cause]).encode()))
                return
            if self._closed:
                break
        if process:
            self._stop(process)

    def _read(
        self, number: int, process: subprocess.Popen[bytes] | None
    ) -> subprocess.Popen[bytes] | None:
        """Have one file read. After a crash in a part, it is read again without that part."""
        fatal: dict[str, str] = {}  # the parts that stopped a parser, and how
        kept = 0  # frames, which a second reading sends again
        while process := process or self._start():
            request = [self._files[number], msgspec.to_builtins(self._options), fatal]
            part, count = "", 0
            for kind, data in _answer(process, json.dumps(request)):
                if kind == Kind.PART:
                    part = json.loads(data)
                elif (count := count + 1) > kept:
                    kept = count
                    self._keep(number, (kind, data))
                    if kind in (Kind.END, Kind.ERROR):
                        return process
            # The watchdog ends a process with status 1.
            hung, process = self._stop(process) == 1, None
            what = f"made no progress in {limits.STALL_SECONDS} s" if hung else "crashed"
            fatal[part] = f"the parser {what} on this file; if it opens, save it again"
            if not part or len(fatal) > _MAX_CRASHES:
                self._keep(number, (Kind.END, fatal[part].encode()))
                break
        return None

    def _start(self) -> subprocess.Popen[bytes] | None:
        # -P keeps the current folder, which may be somebody's archive, off the path of modules.
        command = [sys.executable, "-P", "-X", f"utf8={sys.flags.utf8_mode}", "-c"]
        modules = [str(Path(__file__).parents[3]), *filter(None, sys.path)]
        with self._changed:
            if self._closed:
                return None
            process = subprocess.Popen(
                [*command, _PROGRAM],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(modules)},
            )
            self._processes.add(process)
        if not (process.stdout and process.stdout.read(1)):
            raise OSError(f"it ended with status {self._stop(process)}")
        return process

    def _stop(self, process: subprocess.Popen[bytes]) -> int:
        """End a process that is idle or dying, and give its status."""
        with suppress(OSError):
            process.communicate()
        with self._changed:
            self._processes.discard(process)
        return process.wait()


def _answer(process: subprocess.Popen[bytes], request: str) -> Iterator[Frame]:
    """The frames that come back. They stop short if the process dies."""
    assert process.stdin and process.stdout
    with suppress(OSError):
        process.stdin.write(f"{request}\n".encode())
        process.stdin.flush()
        while len(head := process.stdout.read(FRAME_HEAD.size)) == FRAME_HEAD.size:
            kind, size = FRAME_HEAD.unpack(head)
            if len(data := process.stdout.read(size)) == size:
                yield kind, data
