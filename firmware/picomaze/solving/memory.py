"""The solver's one block of memory, which is shared out afresh for each size of maze."""


class Memory:
    def __init__(self, size: int) -> None:
        self._whole = memoryview(bytearray(size // 4 * 4))
        self.taken = 0  # set it to 0 to start again

    def take(self, count: int) -> memoryview:
        """That many bytes, rounded up to whole words. They hold whatever was there."""
        first = self.taken
        self.taken += (count + 3) // 4 * 4
        return self._whole[first : self.taken]

    def rest(self) -> memoryview:
        return self._whole[self.taken :]
