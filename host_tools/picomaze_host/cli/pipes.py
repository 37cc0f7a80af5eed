"""Output whose reader may leave, as `head` does, while a command still has work to do."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TextIO

_READER_LEFT = (errno.EPIPE, errno.EINVAL)  # the second is Windows's word for it


class _Tolerant:
    """A stream that discards its text once nobody reads it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._discarding():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._discarding():
            self._stream.flush()

    @contextmanager
    def _discarding(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno not in _READER_LEFT:
                raise
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())


@contextmanager
def ignoring_closed_pipe(name: Literal["stdout", "stderr"]) -> Iterator[None]:
    """Within this context, text written to that stream is dropped if its pipe has closed."""
    stream = getattr(sys, name)
    if stream is None or stream.isatty():
        yield
        return
    tolerant = _Tolerant(stream)
    setattr(sys, name, tolerant)
    try:
        yield
    finally:
        setattr(sys, name, stream)
        tolerant.flush()
