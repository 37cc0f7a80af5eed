import asyncio
from pathlib import Path

from picomaze.solving.maze import Maze
from picomaze_host.device.connection import connect
from picomaze_host.sim.app import Simulator
from support.oracles import OPEN


def test_with_no_terminal_sim_prints_paths_up_to_a_limit(picomaze):
    outcome = picomaze("sim")
    assert (outcome.status, "Path 2: 12 moves" in outcome.out) == (0, True)
    Path("open.txt").write_text("\n".join(OPEN))
    assert picomaze("sim", "open.txt").out.count("\nPath ") == 10


def test_keys_are_buttons_and_uploads_appear(virtual):
    async def play():
        simulator = Simulator(virtual)
        async with simulator.run_test() as pilot:

            async def sees(text):
                for _ in range(30_000):
                    if text in str(simulator.query_one("#status").render()):
                        return True
                    await pilot.pause(0.02)
                return False

            assert virtual.port in str(simulator.query_one("#port").render())
            steps = [("right", "path  2 of 2"), ("left", "path  1 of 2"), ("down", "maze  loops")]
            steps += [("up", "maze  first")]
            steps += [
                ("m", f"mode  {mode}") for mode in ("shortest", "random", "watch", "distance")
            ]
            for key, text in steps:
                await pilot.press(key)
                assert await sees(text), text
            await pilot.press("c")
            assert not virtual.display().colour
            with connect(virtual.port) as board:
                board.put("[bold]x", Maze(["SE"]))
            assert await sees("maze  [bold]x")

    asyncio.run(play())
