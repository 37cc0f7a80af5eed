"""A seal tells a PNG, GIF or UF2 file that is just as picomaze wrote it from every other file.

It is a comment near the end, holding a digest of all that comes before. So an edit breaks it,
even in a program that keeps comments.
"""

import hashlib
import zlib
from collections.abc import Callable
from typing import NamedTuple


def _png_text_chunk(text: bytes) -> bytes:
    chunk = b"tEXtComment\0" + text
    return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)


def _gif_comment(text: bytes) -> bytes:
    return b"\x21\xfe" + bytes([len(text)]) + text + b"\0"


class _Format(NamedTuple):
    start: bytes
    end: bytes
    comment: Callable[[bytes], bytes]
    fills_padding: bool  # the seal takes the place of unused bytes, instead of being inserted

    def ending(self, body: bytes) -> bytes:
        """The seal and the format's end. Its length does not depend on `body`."""
        return self.comment(b"picomaze " + hashlib.sha256(body).hexdigest().encode()) + self.end

    def before_ending(self, content: bytes) -> bytes:
        return content[: -len(self.ending(b""))]


_FORMATS = (
    _Format(b"\x89PNG", b"\0\0\0\0IEND\xaeB`\x82", _png_text_chunk, fills_padding=False),
    _Format(b"GIF89a", b";", _gif_comment, fills_padding=False),
    _Format(b"UF2\n", b"0o\xb1\n", bytes, fills_padding=True),
)


def sealed(content: bytes) -> bytes:
    """`content` must be a whole PNG, GIF89a or UF2 file."""
    (kind,) = (kind for kind in _FORMATS if content.startswith(kind.start))
    body = kind.before_ending(content) if kind.fills_padding else content.removesuffix(kind.end)
    return body + kind.ending(body)


def is_sealed(content: bytes) -> bool:
    return any(
        content.startswith(kind.start)
        and content.endswith(kind.ending(kind.before_ending(content)))
        for kind in _FORMATS
    )
