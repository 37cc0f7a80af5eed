"""A bare matrix on 16 consecutive pins, scanned by PIO and DMA with no help from the CPU."""

# ruff: noqa: F821
# mypy: disable-error-code="name-defined, attr-defined, arg-type"
# The PIO assembler supplies its own names, and the stubs of rp2 are incomplete.

import sys

import rp2
import uctypes
from machine import Pin, mem32

from picomaze.board import row_bits
from picomaze.compat import TYPE_CHECKING, const, micropython, ptr32

if TYPE_CHECKING:
    from typing import Any

_PIO_HZ = const(100_000)  # a row takes 39 cycles, so the panel is scanned 320 times a second
_PIO0_TX0_REQUEST = const(0)
_RING_BITS = const(5)
_RING_BYTES = const(1 << _RING_BITS)  # a word for each row; DMA needs it aligned to its size
_WORDS_PER_TURN = const(8 * 1024)

_RP2040_PADS = const(0x4001C004)
_RP2350_PADS = const(0x40038004)
_DRIVE_12_MA = const(0x30)


@rp2.asm_pio(
    out_init=(rp2.PIO.OUT_LOW,) * 16,  # every pin alike: no LED is lit
    out_shiftdir=rp2.PIO.SHIFT_RIGHT,
    autopull=True,
)
def _scan() -> None:
    """Each word: 16 pin levels, 8 bits of time lit, 8 of time dark. Starved, it stops dark."""
    out(pins, 16)
    out(x, 8)
    label("lit")
    jmp(x_dec, "lit")[1]
    mov(pins, null)
    out(x, 8)
    label("dark")
    jmp(x_dec, "dark")[1]


class Bare:
    colour = False

    def __init__(self, rows: list[int], columns: list[int], rows_are_anodes: bool) -> None:
        """`rows` and `columns` count pins from the first of the 16."""
        self._rows = rows
        self._bit_of_column = bytes(columns)
        # A lit LED has its anode high and its cathode low, so all cathodes idle high.
        self._idle = sum(1 << bit for bit in (columns if rows_are_anodes else rows))
        self._brightness = 0
        memory = bytearray(2 * _RING_BYTES)
        start = -uctypes.addressof(memory) % _RING_BYTES
        self._memory = memory  # keeps the block alive: the collector ignores pointers into it
        self.ring = memoryview(memory)[start : start + _RING_BYTES]
        self.channels: list[rp2.DMA] = []

    def configure(self, brightness: int) -> None:
        self._brightness = brightness

    def show(self, pixels: bytearray) -> None:
        lit = self._brightness
        for row in range(8):
            active = 1 << self._rows[row] | row_bits(pixels, row, self._bit_of_column)
            _store(self.ring, row, self._idle ^ active | lit << 16 | (15 - lit) << 24)


@micropython.viper
def _store(ring: object, row: int, word: int) -> object:
    """In one write, so that DMA never reads half of a change."""
    ptr32(ring)[row] = word


def connect(profile: "dict[str, Any]") -> Bare:
    first = min(profile["rows"] + profile["columns"])
    display = Bare(
        [pin - first for pin in profile["rows"]],
        [pin - first for pin in profile["columns"]],
        profile["row_polarity"] == "anode",
    )
    machine = rp2.StateMachine(0, _scan, freq=_PIO_HZ, out_base=Pin(first))
    pads = _RP2350_PADS if "RP2350" in sys.implementation._machine else _RP2040_PADS
    for pin in range(first, first + 16):
        mem32[pads + 4 * pin] |= _DRIVE_12_MA  # a row's pin carries eight LEDs

    # Two channels take turns, each starting the other as it ends, so that the scan never does.
    display.channels = [rp2.DMA(), rp2.DMA()]
    for channel in display.channels:  # a soft reset leaves them running
        channel.ctrl = 0
        channel.active(0)
    for turn, channel in enumerate(display.channels):
        control = channel.pack_ctrl(
            inc_write=False,
            ring_size=_RING_BITS,
            treq_sel=_PIO0_TX0_REQUEST,
            chain_to=display.channels[1 - turn].channel,
        )
        channel.config(read=display.ring, write=machine, count=_WORDS_PER_TURN, ctrl=control)
    display.channels[0].active(1)
    machine.active(1)
    return display
