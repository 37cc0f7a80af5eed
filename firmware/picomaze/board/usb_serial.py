"""The Pico's USB serial port, a byte at a time: anything more can block."""

import select
import sys


class UsbSerial:
    def __init__(self) -> None:
        self._input = sys.stdin.buffer
        self._output = sys.stdout.buffer
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)
        self._byte = bytearray(1)

    def read_byte(self) -> int:
        for _ in self._readable.ipoll(0):
            self._input.readinto(self._byte)
            return self._byte[0]
        return -1

    def write(self, data: bytes) -> int:
        poll, write = self._writable.ipoll, self._output.write
        for at in range(len(data)):
            for _ in poll(0):
                write(data, at, 1)
                break
            else:
                return at
        return len(data)

    def wait(self, ms: int) -> bool:
        for _ in self._readable.ipoll(ms):
            return True
        return False
