"""Evens out MicroPython and CPython: chiefly the names that the former knows by itself.

Viper code must mean the same on both. Viper's integers are signed and wrap at 32 bits, so mask
whatever a shift can carry past bit 31 or smear down from it. Viper checks no bounds, and the
RP2040 faults on an unaligned load, so `ptr16` and `ptr32` take only buffers that begin on a word.
A constant from another module costs a look-up, so a loop's constants are stated beside it.
It rejects `-> None`, so a viper function that returns nothing says `-> object`.

MicroPython keeps for ever each character that is indexed or iterated out of a str. So a user's
text is only sliced, or walked as bytes.

A heap in use has few long free stretches. So what is as large as a maze is either in a buffer that
was allocated at the start, or in pieces of about PIECE_BYTES.

The C stack is 8 KB, with the heap right below it. A call takes 250 bytes of it and an import 700.
So gestures, requests and modes only record a change, and the top of the loop makes it: `session`.

A call to a function that needs over 11 words of locals, stack and `try` blocks borrows heap for
them, which gets slow as garbage builds up. So what runs at every tick is kept in small functions.
"""

import sys

TYPE_CHECKING = False
PIECE_BYTES = 400

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, TypeVar

    _Same = TypeVar("_Same")
    ptr8: Any  # each is both an annotation and a cast
    ptr16: Any
    ptr32: Any
elif sys.implementation.name == "micropython":
    ptr8 = ptr16 = ptr32 = None  # viper compiles them away, and other code must not call them
else:

    def ptr8(buffer: bytearray) -> bytearray:
        return buffer

    def ptr16(buffer: bytearray) -> memoryview:
        return memoryview(buffer).cast("H")

    def ptr32(buffer: bytearray) -> memoryview:
        return memoryview(buffer).cast("B").cast("i")


def const(value: "_Same") -> "_Same":
    return value


class micropython:
    @staticmethod
    def viper(function: "_Same") -> "_Same":
        return function


@micropython.viper
def half_word(buffer: object, at: int) -> int:
    """`ptr16(buffer)[at]`, for code that is not viper."""
    return ptr16(buffer)[at]


@micropython.viper
def word(buffer: object, at: int) -> int:
    """`ptr32(buffer)[at]`, likewise."""
    return ptr32(buffer)[at]


@micropython.viper
def fill(buffer: ptr8, count: int, byte: int) -> object:
    """Its first `count` bytes."""
    for at in range(count):
        buffer[at] = byte


def unload(module: str) -> None:
    """Let a board free a module's code, once nothing refers to it. A computer keeps it."""
    if sys.implementation.name == "micropython" and module in sys.modules:
        del sys.modules[module]
        package, name = module.rsplit(".", 1)
        delattr(sys.modules[package], name)


def decode(data: bytes) -> str:
    """Strict UTF-8. MicroPython's own `decode` lets overlong forms and surrogates through."""
    text = data.decode()
    if len(text) < len(data) and _is_malformed(data):
        raise UnicodeError
    return text


def split_pieces(pieces: list[bytes], separator: bytes | None) -> "Iterator[bytes]":
    """As `b"".join(pieces).split(separator)`, but a part over PIECE_BYTES long may come cut up.

    It empties `pieces` as it goes, to free their memory.
    """
    rest = b""
    while pieces:
        piece = pieces.pop(0)
        parts = (rest + piece).split(separator)
        is_cut = separator or piece[-1:].strip()
        rest = parts.pop() if is_cut and len(parts[-1]) <= PIECE_BYTES else b""
        yield from parts
    if rest or separator:
        yield rest


def _is_malformed(data: bytes) -> bool:
    for at in range(len(data) - 1):
        lead = data[at] << 8 | data[at + 1]
        overlong = lead >> 9 == 0x60 or lead >> 5 == 0xE080 >> 5 or lead >> 4 == 0xF08
        if overlong or lead >> 5 == 0xEDA0 >> 5 or lead >= 0xF490:
            return True
    return False
