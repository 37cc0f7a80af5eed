"""A client on one of this computer's serial ports."""

from collections.abc import Iterator
from contextlib import contextmanager

import serial

from picomaze_host.device.client import Client
from picomaze_host.device.ports import Port, find_port, open_port


class _SerialLine:
    def __init__(self, port: serial.Serial) -> None:
        self._port = port

    def write(self, data: bytes) -> None:
        try:
            self._port.write(data)
        except serial.SerialTimeoutException as error:
            raise TimeoutError from error

    def read(self) -> bytes:
        return self._port.read(self._port.in_waiting or 1)


@contextmanager
def connect(port: str | Port | None, seconds: float | None = None) -> Iterator[Client]:
    found = port if isinstance(port, Port) else find_port(port)
    with open_port(found) as opened:
        client = Client(_SerialLine(opened), found.device)
        client.greet(seconds)
        yield client
