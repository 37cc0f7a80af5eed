"""Rebuilds the core of the installed rp2040py 0.3.6: with a flash cache, and several times faster.

Its modules are compiled from the .pyx files in its wheel, with the changes below. Only the cache
changes what is emulated. This needs Cython and a C compiler, and can be run again.
"""

import re
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

_NATIVE = Path(sysconfig.get_paths()["platlib"], "rp2040py", "native")
_C_FLAGS = ["-O2", "-shared", "-fPIC", "-fwrapv", "-DNDEBUG"]

# The RP2040 runs MicroPython from flash, through a cache of 16 KB: two ways, lines of 8 bytes.
# The cost of a miss is an assumption. The cache's tags are kept in the last 8 KB of the emulator's
# 16 MB of flash, where a Pico has none, so each chip has its own. Erasing those bytes flushes it.
_CACHE_MODEL = """
cdef inline unsigned int cached(RP2040 chip, unsigned int offset) noexcept:
    cdef unsigned int line = offset >> 3
    cdef unsigned int *ways = <unsigned int *> &chip._flash[0xFFE000 + 8 * (line & 1023)]
    if ways[0] != line:
        if ways[1] != line:
            chip.core.cycles += 50
        ways[0], ways[1] = line, ways[0]
    return offset
"""
_CACHED_READS = {
    "cdef class RP2040:": _CACHE_MODEL + "cdef class RP2040:",
    "_le(self._flash, offset)": "_le(self._flash, cached(self, offset))",
    "self._flash[addr - FLASH_START]\n": "self._flash[cached(self, addr - FLASH_START)]\n",
}
_MISSES_TAKE_TIME = {
    "cycles = core.execute_instruction()\n": (
        "cycles = core.cycles\n"
        "            core.execute_instruction()\n"
        "            cycles = max(<long long> core.cycles - cycles, 1)\n"  # a reset zeroes them
    ),
}

# At every instruction, the main loop walks a Python list and reads a Python attribute.
_TYPED_LOOP = {
    "from libc.math cimport INFINITY\n": (
        "from libc.math cimport INFINITY\nfrom rp2040py.native._pio cimport RPPIO\n"
    ),
    "    pios = rp2040.pio\n": "    cdef RPPIO pio0 = rp2040.pio[0], pio1 = rp2040.pio[1]\n",
    "        for pio in pios:\n"
    "            if not pio.stopped:\n"
    "                pio.advance(cycles)\n": (
        "        if not pio0.stopped:\n            pio0.advance(cycles)\n"
        "        if not pio1.stopped:\n            pio1.advance(cycles)\n"
    ),
    "tick_batch: int)": "int tick_batch)",
    "and not simulator.stopped:": "and not ((core.waiting or i & 31 == 0) and simulator.stopped):",
    "ticks_since_check += 1": "pass",  # so a batch's length does not depend on the real clock
}
# Every call that the chip makes also calls a Python hook.
_NO_HOOK = {"core.bl_taken(core, False)": "pass", "core.bl_taken(core, True)": "pass"}
# The helpers for bits and words are in another module, where the C compiler cannot inline them.
_BIT_IMPORT = re.compile(r"^from rp2040py\.native\._bit cimport (\(.*?\)|[^\n]*)", re.M | re.S)
# Every method call looks for a Python override of its method. The tests override none.
_NO_OVERRIDES = {"if (unlikely(__pyx_skip_dispatch)) ;": "if (1) ;"}


def _changed(text: str, changes: dict[str, str]) -> str:
    for old, new in changes.items():
        if old not in text:
            sys.exit(f"patch_emulator: this rp2040py or Cython has no {old!r}")
        text = text.replace(old, new)
    return text


def _rebuild(name: str, in_source: dict[str, str], in_c: dict[str, str]) -> None:
    source = _NATIVE / f"{name}.pyx"
    stock = source.read_text()
    helpers = (_NATIVE / "_bit.pyx").read_text().replace("cpdef inline", "cdef inline")
    with tempfile.TemporaryDirectory(dir=_NATIVE) as folder:
        generated, module = Path(folder, "module.c"), Path(folder, "module.so")
        try:  # in place, since Cython finds a module's package and declarations from its path
            source.write_text(_BIT_IMPORT.sub(lambda _: helpers, _changed(stock, in_source)))
            cython = [sys.executable, "-m", "cython", "-3"]
            subprocess.run([*cython, str(source), "-o", str(generated)], check=True)
        finally:
            source.write_text(stock)
        generated.write_text(_changed(generated.read_text(), in_c))
        headers = "-I" + sysconfig.get_paths()["include"]
        subprocess.run(["cc", *_C_FLAGS, headers, generated, "-o", module], check=True)
        module.replace(_NATIVE / f"{name}.abi3.so")


if __name__ == "__main__":
    with ThreadPoolExecutor() as pool:
        jobs = [
            pool.submit(_rebuild, "_cortex_m0_core", _NO_HOOK, _NO_OVERRIDES),
            pool.submit(_rebuild, "_rp2040", _CACHED_READS, _NO_OVERRIDES),
            pool.submit(_rebuild, "_simulation_clock", {}, _NO_OVERRIDES),
            pool.submit(_rebuild, "_simulator", _TYPED_LOOP | _MISSES_TAKE_TIME, {}),
        ]
    for job in jobs:
        job.result()
