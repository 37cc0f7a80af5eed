"""How the host tools name a cell of a maze."""

Cell = tuple[int, int]  # its row and column, from 0
