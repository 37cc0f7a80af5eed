"""Evens out MicroPython and CPython: chiefly the names that the former knows by itself.

Viper code must mean the same on both. Viper's integers are signed and wrap at 32 bits, so mask
whatever a shift can carry past bit 31 or smear down from it. Viper checks no bounds, and the
RP2040 faults on an unaligned load, so `ptr16` and `ptr32` take whole bytearrays only.
It rejects `-> None`, so a viper function that returns nothing says `-> object`.

MicroPython keeps for ever each character that is indexed or iterated out of a str. So a user's
text is only sliced, or walked as bytes.

A call to a function that needs over 11 words of locals, stack and `try` blocks borrows heap for
them, which gets slow as garbage builds up. So what runs at every tick is kept in small functions.
"""

import sys

TYPE_CHECKING = False

_MALFORMED_LEADS = (
    (0xC000, 0xC1FF),
    (0xE080, 0xE09F),
    (0xEDA0, 0xEDBF),
    (0xF080, 0xF08F),
    (0xF490, 0xFFFF),
)

if TYPE_CHECKING:
    from typing import Any, TypeVar

    _Function = TypeVar("_Function")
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
        return memoryview(buffer).cast("I")


def const(value: int) -> int:
    return value


class micropython:
    @staticmethod
    def viper(function: "_Function") -> "_Function":
        return function


def decode(data: bytes) -> str:
    """Strict UTF-8. MicroPython's own `decode` lets overlong forms and surrogates through."""
    text = data.decode()
    if len(text) < len(data):
        for at in range(len(data) - 1):
            lead = data[at] << 8 | data[at + 1]
            for low, high in _MALFORMED_LEADS:
                if low <= lead <= high:
                    raise UnicodeError
    return text
