"""Evens out MicroPython and CPython: chiefly the names that the former knows by itself.

Viper code must mean the same on both. Viper's integers are signed and wrap at 32 bits, so mask
whatever a shift can carry past bit 31 or smear down from it. Viper checks no bounds, and the
RP2040 faults on an unaligned load, so `ptr16` and `ptr32` take whole bytearrays only.
It rejects `-> None`, so a viper function that returns nothing says `-> object`.
"""

import sys

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import TypeVar

    _Function = TypeVar("_Function")
    ptr8 = bytearray
    ptr16 = bytearray
    ptr32 = bytearray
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
        size = 0
        for character in text:
            code = ord(character)
            if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF:
                raise UnicodeError
            size += 1 + (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF)
        if size != len(data):
            raise UnicodeError
    return text
