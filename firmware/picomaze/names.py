"""What a stored maze may be called."""

from picomaze import Refusal
from picomaze.compat import const

NAME_BYTES = const(32)
# Ranges, as UTF-8, of the control characters and spaces beyond 0x20.
_WIDE_BLANKS = (
    (b"\x7f", b"\x7f"),
    (b"\xc2\x80", b"\xc2\xa0"),
    (b"\xe1\x9a\x80", b"\xe1\x9a\x80"),
    (b"\xe2\x80\x80", b"\xe2\x80\x8b"),
    (b"\xe2\x80\xa8", b"\xe2\x80\xaf"),
    (b"\xe2\x81\x9f", b"\xe2\x81\x9f"),
    (b"\xe3\x80\x80", b"\xe3\x80\x80"),
)


def check_name(name: str) -> None:
    """Refuse what cannot be a maze's name, which is also its file's name on the board."""
    try:
        data = name.encode()
    except UnicodeError:
        raise Refusal("bad name: it is not valid text")
    if not data:
        raise Refusal("bad name: it is empty")
    if len(data) > NAME_BYTES:
        raise Refusal(f"bad name: it is longer than {NAME_BYTES} bytes")
    if name.startswith("."):
        raise Refusal("bad name: it starts with a dot")
    if "/" in name or "\\" in name:
        raise Refusal("bad name: it holds a slash")
    if min(data) <= 0x20 or (max(data) >= 0x7F and _has_wide_blank(data)):
        raise Refusal("bad name: it holds a space or a control character")


def _has_wide_blank(data: bytes) -> bool:
    for at in range(len(data)):
        for low, high in _WIDE_BLANKS:
            if low <= data[at : at + len(low)] <= high:
                return True
    return False
