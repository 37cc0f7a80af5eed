"""Python imports this at start-up in each host program that `UsbHost.run_program` runs.

It makes `time.monotonic` the emulated board's clock. So a program's time limits measure the
board, however slowly the emulator runs.
"""

import mmap
import os
import time


class _BoardClock:
    def __init__(self, path):
        with open(path, "rb") as file:
            shared = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._seconds = memoryview(shared).cast("d")

    def now(self):
        return self._seconds[0]


time.monotonic = _BoardClock(os.environ["BOARD_CLOCK_FILE"]).now
