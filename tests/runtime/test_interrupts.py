import subprocess
import sys

# In a process of its own, since the fault is a crash.
SCRIPT = """
import signal, threading, numba, numpy
from clir.runtime.interrupts import outside_kernels

@numba.njit(nogil=True)
def kernel(steps):
    values = numpy.ones(8)
    for step in range(steps):
        values[step % 8] = numpy.sin(values[step % 8])
    return values, values.copy()

kernel(1)
for _ in range(3):
    try:
        with outside_kernels():
            threading.Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()
            for _ in range(500):
                assert len(kernel(2_000_000)[0]) == 8
    except KeyboardInterrupt:
        print("cancelled")
"""


def test_ctrl_c_inside_a_kernel_cancels_without_a_crash():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "cancelled\n" * 3)
