"""What a stored maze may be called."""

from picomaze import Refusal
from picomaze.compat import const

NAME_BYTES = const(32)
# Ranges, as UTF-8, of the control characters and spaces beyond 0x20.
_WIDE_BLANKS = (
    (0x7F, 0x7F),
    (0xC280, 0xC2A0),
    (0xE19A80, 0xE19A80),
    (0xE28080, 0xE2808B),
    (0xE280A8, 0xE280AF),
    (0xE2819F, 0xE2819F),
    (0xE38080, 0xE38080),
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
    character = 0  # its bytes so far
    for byte in data:
        character = character << 8 | byte if byte & 0xC0 == 0x80 else byte
        for low, high in _WIDE_BLANKS:
            if low <= character <= high:
                return True
    return False
