"""Lines in and lines out over a serial port, without ever waiting for the host."""

from picomaze.compat import PIECE_BYTES, TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Iterator

    from picomaze.interfaces import Serial

_MOST_WAITING_LINES = const(8)
_BYTES_PER_SLICE = const(64)
_HALF_LINE_MS = const(30_000)
_DEAF_HOST_MS = const(2000)

_CTRL_B = const(0x02)  # hosts send it to find out whether they are talking to a REPL
_BACKSPACE = const(0x08)
_LF = const(0x0A)
_CR = const(0x0D)
_CTRL_U = const(0x15)
_DELETE = const(0x7F)


def longest_line(most_side: int) -> int:
    """Return how long a line must be to `put` the largest maze."""
    return most_side * (most_side + 1) + 192


class Link:
    """The serial line. When idle it allocates nothing, and when busy only a bounded amount.

    Ctrl-C only gets through while input is being read. So when the host has stopped taking replies
    and its requests have filled `lines`, replies are dropped to keep the requests flowing.
    """

    def __init__(self, serial: "Serial", longest: int) -> None:
        self._serial = serial
        self.longest = longest
        # Oldest first, each in pieces. One that is over `longest` is cut to one byte over.
        self.lines: list[list[bytes]] = []
        self._line: list[bytes] = []  # the full pieces of the line in hand,
        self._buffer = bytearray(PIECE_BYTES)  # and the rest of it
        self._length = 0  # of both
        self._silent_ms = 0
        self._reply: Iterator[bytes] = iter(())  # of the reply, after the one being sent
        self._piece = b""
        self._sent = 0
        self._mid_line = False  # the last byte that went out did not end a line
        self._blocked_ms = 0

    def can_send(self) -> bool:
        return not self._piece

    def send(self, pieces: "Iterator[bytes]") -> None:
        """Begin to send a line with its ending. It comes in pieces, of which none may be empty."""
        self._reply = pieces
        self._piece = b"\r\n" if self._mid_line else next(pieces)
        self._sent = 0

    def transfer(self, elapsed_ms: int) -> bool:
        """Move one slice of bytes each way. False if none moved."""
        wrote = self._write(elapsed_ms) if self._piece else False
        return self._read(elapsed_ms) or wrote

    def _is_full(self) -> bool:
        """Whether reading must wait. The heap has room for one long line, or for one reply."""
        if self._line and self._piece:
            return True
        return len(self.lines) == _MOST_WAITING_LINES or bool(
            self.lines and len(self.lines[-1]) > 1
        )

    def _write(self, elapsed_ms: int) -> bool:
        count = 0
        while count < _BYTES_PER_SLICE and self._piece:
            end = self._sent + _BYTES_PER_SLICE - count
            written = self._serial.write(self._piece[self._sent : end])
            if not written:
                break
            count += written
            self._sent += written
            if self._sent == len(self._piece):
                self._next_piece()
        if count:
            self._mid_line = bool(self._piece)
            self._blocked_ms = 0
        elif self._blocked_ms < _DEAF_HOST_MS:
            self._blocked_ms += elapsed_ms
        elif self._is_full():
            self._piece, self._reply = b"", iter(())
        return count > 0

    def _next_piece(self) -> None:
        self._piece = b""
        self._sent = 0
        for piece in self._reply:  # MicroPython's `next` takes no default
            self._piece = piece
            return
        self._reply = iter(())  # a generator that has ended still holds all that it had

    def _read(self, elapsed_ms: int) -> bool:
        if (self.lines or self._line) and self._is_full():
            return False
        byte = self._serial.read_byte()
        if byte >= 0:
            self._read_on(byte)
            self._silent_ms = 0
        elif self._length:
            self._silent_ms += elapsed_ms
            if self._silent_ms >= _HALF_LINE_MS:
                self._drop_line()
        return byte >= 0

    def _read_on(self, byte: int) -> None:
        """Read a slice that begins with `byte`. Plain text skips `_take`, to be twice as fast."""
        read_byte, buffer = self._serial.read_byte, self._buffer
        left = _BYTES_PER_SLICE
        while byte >= 0:
            at = self._length % PIECE_BYTES
            left -= 1
            if at and _CTRL_U < byte < _DELETE and self._length <= self.longest:
                buffer[at] = byte
                self._length += 1
            else:
                self._take(byte)
                if self._is_full():
                    return
            byte = read_byte() if left else -1

    def _take(self, byte: int) -> None:
        if byte == _LF or byte == _CR:  # noqa: SIM109  # `in` is slower in MicroPython
            if self._length:
                rest = self._length - PIECE_BYTES * len(self._line)
                self.lines.append(self._line + [bytes(self._buffer[:rest])])
            self._drop_line()
        elif byte == _CTRL_U:
            self._drop_line()
        elif self._length > self.longest or byte == _CTRL_B:
            pass
        elif byte == _BACKSPACE or byte == _DELETE:  # noqa: SIM109
            while self._length and self._take_back() & 0xC0 == 0x80:  # inside a UTF-8 character
                pass
        else:
            at = self._length % PIECE_BYTES
            if self._length and not at:
                self._line.append(bytes(self._buffer))
            self._buffer[at] = byte
            self._length += 1

    def _take_back(self) -> int:
        self._length -= 1
        byte = self._buffer[self._length % PIECE_BYTES]
        if self._line and not self._length % PIECE_BYTES:
            self._buffer[:] = self._line.pop()
        return byte

    def _drop_line(self) -> None:
        self._line.clear()
        self._length = 0
