"""The solver's limits, and its one block of memory, which is shared out for each size of maze."""


class Limits:
    """The longest side of a maze, the most junctions that a count may have, and the memory.

    The solver needs up to 9 bytes a cell, 13 a junction and 1 KB more. The smaller a maze, the more
    is left for the count's table, which other work borrows as scratch.
    """

    def __init__(self, side: int, junctions: int, memory_bytes: int) -> None:
        self.side = side
        self.junctions = junctions
        self.memory_bytes = memory_bytes


PICO_LIMITS = Limits(64, 320, 41_664)


class Memory:
    def __init__(self, size: int) -> None:
        self._whole = memoryview(bytearray(size // 4 * 4))
        self.taken = 0  # set it to 0 to start again

    def take(self, count: int) -> memoryview:
        """Return that many bytes, rounded up to whole words. They are not cleared."""
        first = self.taken
        self.taken += (count + 3) // 4 * 4
        return self._whole[first : self.taken]

    def rest(self) -> memoryview:
        return self._whole[self.taken :]
