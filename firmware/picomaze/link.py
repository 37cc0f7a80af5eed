"""Lines in and lines out over a serial port, without ever waiting for the host."""

from picomaze.compat import TYPE_CHECKING, const

if TYPE_CHECKING:
    from picomaze.interfaces import Serial

MAX_LINE = const(256)

_MOST_WAITING_LINES = const(8)
_BYTES_PER_SLICE = const(32)
_HALF_LINE_MS = const(30_000)
_DEAF_HOST_MS = const(2000)

_CTRL_B = const(0x02)  # hosts send it to find out whether they are talking to a REPL
_BACKSPACE = const(0x08)
_LF = const(0x0A)
_CR = const(0x0D)
_CTRL_U = const(0x15)
_DELETE = const(0x7F)


class Link:
    """An idle link allocates nothing, and a busy one a bounded amount.

    Ctrl-C only gets through while input is being read. So when the host has stopped taking replies
    and its requests have filled `lines`, replies are dropped to keep the requests flowing.
    """

    def __init__(self, serial: "Serial") -> None:
        self._serial = serial
        self.lines: list[bytes] = []  # oldest first; one over MAX_LINE is cut to MAX_LINE + 1
        self._line = bytearray(MAX_LINE + 1)
        self._length = 0
        self._silent_ms = 0
        self._reply = b""
        self._sent = 0
        self._mid_line = False  # the last byte that went out did not end a line
        self._blocked_ms = 0

    def can_send(self) -> bool:
        return not self._reply

    def send(self, line: bytes) -> None:
        self._reply = (b"\r\n" if self._mid_line else b"") + line + b"\r\n"
        self._sent = 0

    def transfer(self, elapsed_ms: int) -> bool:
        """Move one slice of bytes each way. False if none moved."""
        wrote = self._write(elapsed_ms) if self._reply else False
        return self._read(elapsed_ms) or wrote

    def _write(self, elapsed_ms: int) -> bool:
        reply, first = self._reply, self._sent
        at, end = first, min(first + _BYTES_PER_SLICE, len(reply))
        while at < end and self._serial.write_byte(reply[at]):
            at += 1
        self._sent = at
        if at > first:
            self._mid_line = at < len(reply)
            self._blocked_ms = 0
        elif self._blocked_ms < _DEAF_HOST_MS:
            self._blocked_ms += elapsed_ms
        elif len(self.lines) == _MOST_WAITING_LINES:
            at = len(reply)
        if at == len(reply):
            self._reply = b""
        return at > first

    def _read(self, elapsed_ms: int) -> bool:
        count = 0
        while count < _BYTES_PER_SLICE and len(self.lines) < _MOST_WAITING_LINES:
            byte = self._serial.read_byte()
            if byte < 0:
                break
            self._take(byte)
            count += 1
        if count:
            self._silent_ms = 0
        elif self._length:
            self._silent_ms += elapsed_ms
            if self._silent_ms >= _HALF_LINE_MS:
                self._length = 0
        return count > 0

    def _take(self, byte: int) -> None:
        length = self._length
        if byte == _LF or byte == _CR:  # noqa: SIM109  # `in` is slower in MicroPython
            if length:
                self.lines.append(bytes(self._line[:length]))
            length = 0
        elif byte == _CTRL_U:
            length = 0
        elif length > MAX_LINE or byte == _CTRL_B:
            pass
        elif byte == _BACKSPACE or byte == _DELETE:  # noqa: SIM109
            while length and self._line[length - 1] & 0xC0 == 0x80:  # inside a UTF-8 character
                length -= 1
            length = max(length - 1, 0)
        else:
            self._line[length] = byte
            length += 1
        self._length = length
