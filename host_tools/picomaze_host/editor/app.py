"""The maze editor: keys and mouse change a draft, and its paths are counted as it changes."""

import asyncio
from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual import work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Label

from picomaze import Refusal
from picomaze.solving.maze import Maze
from picomaze_host.answers import cells_along, room_for, shortest_path
from picomaze_host.device.client import connect
from picomaze_host.editor.draft import Draft
from picomaze_host.editor.maze_file import MazeFile
from picomaze_host.editor.widgets import MazeView, Question
from picomaze_host.reading.grid import Cell
from picomaze_host.wording import counted_noun, printable

_HELP = """\
[b]click, drag[/]   draw, move S or E
[b]arrows[/]        move; ctrl: by 8
[b]space[/]         wall on or off
[b]s[/], [b]e[/]          start, exit here
[b]x[/]             add or drop exit
[b]shift+arrows[/]  resize
[b]c[/]             clear the walls
[b]u[/], [b]r[/]          undo, redo

[b]w[/]             save
[b]b[/]             send to the board
[b]q[/]             quit"""
_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_LEAP = 8

_Result = TypeVar("_Result")


async def _in_thread(job: Callable[[], _Result]) -> _Result:
    """If cancelled it still waits for the job, so that a run of changes starts no crowd of them."""
    future = asyncio.ensure_future(asyncio.to_thread(job))
    try:
        return await asyncio.shield(future)
    finally:
        await asyncio.wait([future])


class Drawing(Screen[None]):
    """The editor's one screen. Its keys rest while a question is open above it."""

    DEFAULT_CSS = """
    Drawing { padding: 1 2; }
    Drawing Horizontal { height: 1fr; margin-top: 1; }
    Drawing Vertical { width: 33; margin-left: 3; }
    #title { text-style: bold; }
    #count, #shortest { color: #ffd33d; width: 100%; }
    #help { margin-top: 1; }
    #message { width: 100%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"move{step}") for key, step in _STEPS.items()),
        *(Binding(f"shift+{key}", f"resize{step}") for key, step in _STEPS.items()),
        *(Binding(f"ctrl+{key}", f"move{_LEAP * r, _LEAP * c}") for key, (r, c) in _STEPS.items()),
        Binding("space,enter", "toggle_wall"),
        Binding("s", "move_end('S')"),
        Binding("e", "move_end('E')"),
        Binding("x", "toggle_exit"),
        Binding("c", "clear"),
        Binding("u,ctrl+z", "undo"),
        Binding("r,ctrl+y", "redo"),
        Binding("w,ctrl+s", "save"),
        Binding("b", "send"),
        Binding("q,ctrl+c", "leave"),
    ]

    def __init__(self, draft: Draft, name: str, file: MazeFile, port: str | None) -> None:
        super().__init__()
        self.draft = self._saved = draft
        self._board_name, self._file, self._port = name, file, port
        self._cursor: Cell = draft.cells_of("S")[0]
        self._undone: list[Draft] = []
        self._history: list[Draft] = []
        self._before_stroke = draft
        self._stroke_origin = self._cursor
        self._solving = asyncio.Lock()
        self._sent: Maze | None = None
        self._is_sending = False

    def compose(self) -> ComposeResult:
        yield Label(id="title", markup=False)
        with Horizontal():
            yield MazeView(self.draft)
            with Vertical():
                yield Label(id="count")
                yield Label(id="shortest")
                yield Label(_HELP, id="help")
        yield Label(id="message", markup=False)

    def on_mount(self) -> None:
        self._become(self.draft)

    def on_maze_view_pressed(self, event: MazeView.Pressed) -> None:
        self._cursor = self._stroke_origin = event.cell
        self._before_stroke = self.draft
        if event.is_right_button:
            self.action_toggle_exit()
        elif self.draft.at(event.cell) in "#.":
            self.action_toggle_wall()
        self._redraw()

    def on_maze_view_dragged(self, event: MazeView.Dragged) -> None:
        """A stroke spreads what its first cell became, or carries an end. It is undone as one."""
        before, origin, cell = self._before_stroke, self._stroke_origin, event.cell
        if any(cell[axis] >= min(before.size[axis], self.draft.size[axis]) for axis in (0, 1)):
            return  # resized by key in mid-stroke
        self._cursor = cell
        held = before.at(origin)
        if held in "SE" and (cell == origin or before.at(cell) in "#."):
            if self.draft == before:
                self._change(lambda: before.with_end_moved(origin, cell))
            else:
                self._become(before.with_end_moved(origin, cell))
        elif held in "#." and self.draft.at(cell) in "#.":
            self._become(self.draft.painted(cell, "." if held == "#" else "#"))
        self._redraw()

    def action_move(self, down: int, right: int) -> None:
        self._cursor = self._cursor[0] + down, self._cursor[1] + right
        self._redraw()

    def action_resize(self, down: int, right: int) -> None:
        height, width = self.draft.size
        self._change(lambda: self.draft.resized(height + down, width + right))

    def action_toggle_wall(self) -> None:
        symbol = "." if self.draft.at(self._cursor) == "#" else "#"
        self._change(lambda: self.draft.painted(self._cursor, symbol))

    def action_move_end(self, symbol: str) -> None:
        """Bring the start, or the nearest exit, to the cursor."""
        row, column = self._cursor
        origin = min(
            self.draft.cells_of(symbol), key=lambda e: abs(e[0] - row) + abs(e[1] - column)
        )
        self._change(lambda: self.draft.with_end_moved(origin, self._cursor))

    def action_toggle_exit(self) -> None:
        self._change(lambda: self.draft.with_exit_toggled(self._cursor))

    def action_clear(self) -> None:
        self._change(self.draft.cleared)

    def action_undo(self) -> None:
        self._step(self._history, self._undone, "Nothing to undo.")

    def action_redo(self) -> None:
        self._step(self._undone, self._history, "Nothing to redo.")

    def action_save(self) -> None:
        try:
            self._file.save(self.draft.maze())
        except OSError as error:
            self._tell(f"Not saved: {error}")
            return
        self._saved = self.draft
        self._redraw()
        self._tell(f"Saved as {self._file.path}")

    @work(group="send")
    async def action_send(self) -> None:
        if self._is_sending:
            return
        self._is_sending, maze, name = True, self.draft.maze(), self._board_name
        self._tell("Sending...")
        try:
            is_sent = await asyncio.to_thread(self._put, maze, may_replace=False)
            if not is_sent:
                question = Question(f"The board holds a different maze named '{name}'.", "Replace")
                if await self.app.push_screen_wait(question) == "Replace":
                    is_sent = await asyncio.to_thread(self._put, maze, may_replace=True)
            self._tell(f"On the board as '{name}'." if is_sent else "Not sent.")
        except (Refusal, OSError) as error:
            self._tell(f"Not sent: {error}")
        finally:
            self._is_sending = False

    def _put(self, maze: Maze, *, may_replace: bool) -> bool:
        """False if another maze is in the way. What was last sent from here is not another."""
        with connect(self._port) as board:
            name = self._board_name
            is_taken = all(board.holds_other(name, own) for own in filter(None, [maze, self._sent]))
            if is_taken and not may_replace:
                return False
            board.put(name, maze)
        self._sent = maze
        return True

    @work(group="leave")
    async def action_leave(self) -> None:
        if self.draft != self._saved:
            question = Question(printable(f"Save as {self._file.path} first?"), "Save", "Discard")
            answer = await self.app.push_screen_wait(question)
            if answer == "Save":
                self.action_save()
            if answer != "Discard" and self.draft != self._saved:
                return
        self.app.exit()

    def _change(self, make: Callable[[], Draft]) -> None:
        try:
            draft = make()
        except Refusal as refusal:
            self._tell(str(refusal))
            return
        if draft != self.draft:
            self._history.append(self.draft)
            self._undone.clear()
            self._become(draft)

    def _step(self, source: list[Draft], sink: list[Draft], if_empty: str) -> None:
        if source:
            sink.append(self.draft)
            self._become(source.pop())
        else:
            self._tell(if_empty)

    def _become(self, draft: Draft) -> None:
        self.draft = draft
        self._label("shortest", "")
        self._label("count", "paths: counting...")
        self.query_one(MazeView).show_path([], "")
        self._solve(draft)
        self._tell("")
        self._redraw()

    @work(group="solve", exclusive=True)
    async def _solve(self, draft: Draft) -> None:
        """On a thread, so that no key waits for it. The next change cancels it."""
        maze = draft.maze()
        async with self._solving:
            moves = await _in_thread(lambda: shortest_path(maze)) or ""
            self._label("shortest", f"shortest: {counted_noun(len(moves), 'move')}" * bool(moves))
            self.query_one(MazeView).show_path(cells_along(maze, moves), moves)
            paths = room_for(maze)
            await _in_thread(lambda: paths.load(maze))
            while await _in_thread(paths.work):
                pass
        self._label(
            "count", "too many paths to count" if paths.too_many() else f"paths: {paths.total:,}"
        )

    def _redraw(self) -> None:
        height, width = self.draft.size
        row, column = self._cursor
        row, column = self._cursor = min(max(row, 0), height - 1), min(max(column, 0), width - 1)
        self.query_one(MazeView).show(self.draft, self._cursor)
        state = "  (not saved)" if self.draft != self._saved else ""
        self._label("title", f"{self._file.path.name}  {height}x{width}  at {row},{column}{state}")

    def _tell(self, message: str) -> None:
        self._label("message", message)

    def _label(self, identifier: str, text: str) -> None:
        self.query_one(f"#{identifier}", Label).update(printable(text))


class Editor(App[None]):
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, draft: Draft, name: str, file: MazeFile, port: str | None) -> None:
        """`name` is the maze's name on the board."""
        super().__init__()
        self.drawing = Drawing(draft, name, file, port)

    def get_default_screen(self) -> Drawing:
        return self.drawing

    async def action_quit(self) -> None:
        """Textual's own Ctrl+Q must ask about unsaved work too."""
        if self.screen is self.drawing:
            self.drawing.action_leave()
