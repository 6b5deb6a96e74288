"""The `clir` command."""

import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":  # the C locale: names and queries would be mangled
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for name in ("stdin", "stdout", "stderr"):
        # A stream that the caller closed would give its descriptor to the next file we open.
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: PTH123, SIM115
    # Start-up makes a million objects and no garbage: collecting them is a fifth of a short run.
    gc.set_threshold(500_000, 50, 100)
    sys.setswitchinterval(0.0005)  # or a thread waits 5 ms for the GIL after every kernel
    # Or numpy's idle threads spin for 0.1 s after it is imported, on cores that we need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
    from clir.cli.app import run

    status = run(sys.argv[1:])
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(status)  # outputs are closed by now, and unloading numba would take 0.1 s more


if __name__ == "__main__":
    main()
