"""The order in which a sweep passes the junctions.

The "cut" is the list of corridors that lead from the junctions passed to the rest. A plan takes
next a junction whose corridors are neighbours in the cut, and that widens it least. It replaces
them by that junction's other corridors, in rotation order. So the cut stays a line that no
corridor crosses twice, which is what lets `sweep` pair its plugs like brackets.
"""

from array import array

from picomaze.compat import const, micropython, ptr8, ptr16, ptr32
from picomaze.solving.junctions import Junctions

_NO_PLAN = const(0x3FFFFFFF)  # as a cost
_GOOD_ENOUGH = const(100)  # a cost for each junction below which a better plan saves no time

_DOOR = const(1)  # as in `junctions`
_WIDEST_CUT = const(15)  # that many plugs fit a word
_MOST_KEPT = const(13)  # and that many fit a stored state

# Plans are tried from each corner and side. For each: how much a row and a column add to a
# junction's distance from it, and the direction after the one that faces outwards.
_BEGINNINGS = (
    (1, 1, 0),
    (-1, -1, 2),
    (1, -1, 3),
    (-1, 1, 1),
    (1, 0, 3),
    (0, 1, 0),
    (-1, 0, 1),
    (0, -1, 2),
)
_GROWTH = array("i", [3**kept for kept in range(_MOST_KEPT + 1)])  # of states with the cut

# A step of the plan is one word, which `sweep` takes apart. From bit 0 it has the junction (16
# bits), where its corridors are in the cut (4) and how many they are (3), the ways of those that
# replace them (4), and the direction from which those are put in order (2).

_PASSED = const(0x80)  # beside a junction's number of corridors in the cut


class Plan:
    """Only `Plan()` allocates."""

    def __init__(self, junctions: Junctions, scratch: bytearray) -> None:
        """`make` overwrites `scratch`."""
        self._junctions = junctions
        self.steps = bytearray(4 * junctions.most)
        self.kept = bytearray(1)  # the most corridors that stay in the cut across a step
        view = memoryview(scratch)
        slots = (junctions.most + 2) // 2 * 2
        self._cut = view[:64]
        self._rank = view[64 : 64 + 2 * slots]
        self._in_cut = view[64 + 2 * slots : 64 + 3 * slots]

    def make(self) -> bool:
        """Keep the cheapest of a few plans. False if every one needs too wide a cut."""
        lowest, best, last = _NO_PLAN, 0, 0
        for last in range(len(_BEGINNINGS)):
            cost = self._attempt(last, lowest)
            if cost < lowest:
                lowest, best = cost, last
            if lowest < _GOOD_ENOUGH * self._junctions.count:
                break
        if best != last:
            self._attempt(best, _NO_PLAN)
        return lowest < _NO_PLAN

    def _attempt(self, number: int, to_beat: int) -> int:
        per_row, per_column, opening = _BEGINNINGS[number]
        return self._grow(self._rank_junctions(per_row, per_column), opening, to_beat)

    @micropython.viper
    def _rank_junctions(self, per_row: int, per_column: int) -> int:
        """Rank each by its distance from the beginning and by its corridors. Returns the first."""
        junctions = self._junctions
        cells = ptr16(junctions.cells)
        links = ptr16(junctions.links)
        stride = int(junctions.maze.stride)
        rank = ptr16(self._rank)
        in_cut = ptr8(self._in_cut)
        first = 0
        nearest = 1024
        for junction in range(1, int(junctions.count) + 1):
            row = cells[junction] // stride
            distance = 512 + per_row * row + per_column * (cells[junction] - row * stride)
            if distance < nearest:
                first = junction
                nearest = distance
            for link in range(4 * junction, 4 * junction + 4):
                if links[link] > _DOOR:
                    distance += 1024
            rank[junction] = distance
            in_cut[junction] = 0
        return first

    @micropython.viper
    def _grow(self, junction: int, opening: int, to_beat: int) -> int:
        """Fill in `steps`, and guess the cost of sweeping them. Stops once that is `to_beat`."""
        links = ptr16(self._junctions.links)
        count = int(self._junctions.count)
        doors = int(self._junctions.doors)
        steps = ptr32(self.steps)
        cut = ptr16(self._cut)  # for each corridor, its link at the junction not yet passed
        rank = ptr16(self._rank)
        in_cut = ptr8(self._in_cut)
        growth = ptr32(_GROWTH)
        width = at = ins = cost = most_kept = started = doors_passed = 0
        for step in range(count):
            in_cut[junction] = _PASSED
            outs = widening = 0
            for direction in range(4):
                link = links[4 * junction + direction]
                if link == _DOOR:
                    doors_passed += 1
                elif link and not in_cut[link >> 2] & _PASSED:
                    outs |= 1 << direction
                    widening += 1
            steps[step] = junction | at << 16 | ins << 20 | outs << 23 | opening << 27
            if width - ins > most_kept:
                most_kept = width - ins
            widening -= ins
            if junction == 1:
                started = 1
            if width + widening > _WIDEST_CUT or most_kept > _MOST_KEPT:
                return _NO_PLAN
            # States without an exit end at the last door, and those with one begin at the first.
            kinds = (1 if doors_passed < doors else 0) + (2 if doors_passed else 0)
            cost += kinds * growth[width - ins] << started
            if cost >= to_beat:
                return _NO_PLAN

            if widening > 0:
                for place in range(width - 1, at + ins - 1, -1):
                    cut[place + widening] = cut[place]
            elif widening:
                for place in range(at + ins, width):
                    cut[place + widening] = cut[place]
            width += widening
            for turn in range(opening, opening + 4):
                if outs >> (turn & 3) & 1:
                    link = links[4 * junction + (turn & 3)]
                    cut[at] = link
                    in_cut[link >> 2] += 1
                    at += 1

            best = _NO_PLAN
            cut[width] = place = 0
            while place < width:
                candidate = cut[place] >> 2
                run = 1
                while cut[place + run] >> 2 == candidate:
                    run += 1
                score = rank[candidate] - (run << 11)
                if score < best and run == in_cut[candidate]:
                    best = score
                    junction = candidate
                    at = place
                    ins = run
                place += run
            opening = cut[at] & 3
        ptr8(self.kept)[0] = most_kept
        return cost
