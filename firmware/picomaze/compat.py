"""The names that MicroPython's compiler knows by itself, for CPython and the type checker.

Viper code must mean the same on both. Viper's integers are signed and wrap at 32 bits, so mask
whatever a shift can carry past bit 31 or smear down from it. Viper checks no bounds, and the
RP2040 faults on an unaligned load, so `ptr16` and `ptr32` take whole bytearrays only.
It rejects `-> None`, so a viper function that returns nothing says `-> object`.
"""

import sys

TYPE_CHECKING = False

if TYPE_CHECKING or sys.implementation.name != "micropython":
    from typing import Any, TypeVar

    _Function = TypeVar("_Function")

    class micropython:
        @staticmethod
        def viper(function: _Function) -> _Function:
            return function

    def const(value: int) -> int:
        return value

    def ptr8(buffer: Any) -> Any:  # noqa: ANN401
        return buffer

    def ptr16(buffer: Any) -> Any:  # noqa: ANN401
        return memoryview(buffer).cast("H")

    def ptr32(buffer: Any) -> Any:  # noqa: ANN401
        return memoryview(buffer).cast("I")

else:
    micropython = const = ptr8 = ptr16 = ptr32 = None  # compiled away wherever they are used
