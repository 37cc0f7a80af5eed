"""The search's steps and the wave's, replayed."""

import random
from collections import deque

import pytest

import picomaze
from picomaze.library.steps import letters_of
from support import oracles


def seeded(seed):
    rng = random.Random(seed)
    return oracles.listable_rows(rng, rng.randint(2, 6), 6), "".join(rng.sample("DRUL", 4))


def beside(cell, move):
    row, column = oracles.walk(["S"], move)[1]
    return cell[0] + row, cell[1] + column


@pytest.mark.parametrize("seed", range(20))
def test_the_steps_are_a_stack_of_masks_that_finds_every_path(seed):
    rows, order = seeded(seed)
    floor, exits = oracles.find(rows, ".SE"), oracles.find(rows, "E")
    stack, found = [], []
    for step in list(picomaze.solve(rows, order).steps()):  # kept first: each must stay valid
        if step.kind == "pop":
            assert stack.pop() == (step.cell, letters_of(step.mask, order))
        else:
            came_from = stack[-1][0] if stack else None
            if stack:
                move = oracles.as_moves([came_from, step.cell])
                stack[-1] = came_from, stack[-1][1].split(move)[1]
            ways = [m for m in order if came_from != beside(step.cell, m) in floor]
            stack.append((step.cell, "" if step.cell in exits else "".join(ways)))
        assert [(cell, letters_of(mask, order)) for cell, mask in step.stack] == stack
        assert step.depth == len(stack)
        if step.path:
            found.append((step.path.number, step.path.moves))
    assert (stack, found) == ([], list(enumerate(oracles.recursive_paths(rows, order), 1)))


@pytest.mark.parametrize("seed", range(20))
def test_the_wave_is_a_textbooks_queue(seed):
    rows, _ = seeded(seed)
    paths, floor = picomaze.solve(rows), oracles.find(rows, ".E")
    queue = deque(oracles.find(rows, "S"))
    moves = {queue[0]: 0}
    for step in list(paths.wave()):
        cell = queue.popleft()
        added = [c for m in "DRUL" if (c := beside(cell, m)) in floor and c not in moves]
        moves |= dict.fromkeys(added, moves[cell] + 1)
        queue += added
        assert (step.cell, step.distance, list(step.added)) == (cell, moves[cell], added)
        assert (step.queue, step.waiting) == (tuple(queue), len(queue))
    assert not queue
    assert paths.distances() == [[moves.get((r, c)) for c in range(6)] for r in range(len(rows))]


def test_the_search_for_shortest_paths_meets_no_dead_end():
    rows = ["S...", ".#..", "....", "#..E"]
    steps = list(picomaze.solve(rows, shortest=True).steps())
    assert {step.path.moves for step in steps if step.path} == oracles.networkx_shortest(rows)
    assert not any(step.is_dead for step in steps)
