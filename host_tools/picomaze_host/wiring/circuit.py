"""The circuit that a profile calls for. The table and the picture are both made from it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from picomaze_host.profiles.displays import Bare, Ht16k33, Max7219, SizedDisplay, Ws2812
from picomaze_host.profiles.pins import PIN_3V3, PIN_GND, PIN_VBUS, header_label, pin_label
from picomaze_host.profiles.profile import Profile

SHIFTER = "74AHCT125"
SHIFTER_PIN_NAMES = (
    *("1OE", "1A", "1Y", "2OE", "2A", "2Y", "GND"),
    *("3Y", "3A", "3OE", "4Y", "4A", "4OE", "VCC"),
)
_SHIFTER_GND, _SHIFTER_VCC = 7, 14
# The pins of a 1088AS or 1088BS, top row and left column first.
_MATRIX_ROW_PINS = (9, 14, 8, 12, 1, 7, 2, 5)
_MATRIX_COLUMN_PINS = (13, 3, 4, 10, 6, 11, 15, 16)
_SUPPLY_MINUS = "5 V supply -"
_WHITE_LED_AMPS = 0.06
_PULL_DOWN_NOTE = "On a Pico 2, also put 4.7 kOhm from each button's GP to GND."


class Rail(StrEnum):
    V5 = "5V"
    V3 = "3V3"
    GND = "GND"
    SUPPLY = "EXT 5V"


RAIL_PINS = {Rail.V5: PIN_VBUS, Rail.V3: PIN_3V3, Rail.GND: PIN_GND}


class Gate(NamedTuple):
    """The pins of one of the level shifter's four buffers. A low `enable` turns it on."""

    enable: int
    input: int
    output: int


_GATES = (Gate(1, 2, 3), Gate(4, 5, 6), Gate(10, 9, 8), Gate(13, 12, 11))


@dataclass(frozen=True)
class Signal:
    """One line from the Pico to the panel: through `gate`, then `resistor`, to `terminal`."""

    gp: int
    terminal: str
    gate: Gate | None = None
    resistor: str = ""
    pull_up: str = ""  # a resistor from the GP to 3V3
    matrix_pin: int | None = None


@dataclass(frozen=True)
class Panel:
    name: str
    signals: list[Signal]
    power: dict[str, Rail] = field(default_factory=dict)  # by terminal
    notes: list[str] = field(default_factory=list)
    size: tuple[int, int] = (8, 8)  # LEDs along its longer side, and its shorter
    feeds: int = 1  # rows of modules that each have their own wires from the supply

    @property
    def shifted(self) -> bool:
        return any(signal.gate for signal in self.signals)


class Connection(NamedTuple):
    start: str
    through: str
    end: str


@dataclass(frozen=True)
class Circuit:
    panel: Panel
    buttons: dict[str, int]  # GP by label
    button_rail: Rail
    notes: list[str]

    @property
    def rails(self) -> list[Rail]:
        used = {self.button_rail, *self.panel.power.values()}
        if any(signal.pull_up for signal in self.panel.signals):
            used.add(Rail.V3)
        return [rail for rail in Rail if rail in used]

    @property
    def shifter_power(self) -> dict[int, Rail]:
        """The level shifter's pins that go to a rail. Spare inputs must not float.

        It shares the panel's supply, so that it never drives a panel that has no power.
        """
        if not self.panel.shifted:
            return {}
        used = [signal.gate for signal in self.panel.signals]
        enables = [gate.enable for gate in _GATES]
        spare_inputs = [gate.input for gate in _GATES if gate not in used]
        supply = next(rail for rail in self.panel.power.values() if rail != Rail.GND)
        grounded = sorted([_SHIFTER_GND, *enables, *spare_inputs])
        return dict.fromkeys(grounded, Rail.GND) | {_SHIFTER_VCC: supply}

    def connections(self) -> list[list[Connection]]:
        """Everything to wire, in groups: power, signals, buttons."""
        return [
            self._power_connections(),
            [step for signal in self.panel.signals for step in _route(signal)],
            [
                Connection(pin_label(gp), f"{label} button", _source(self.button_rail))
                for label, gp in self.buttons.items()
            ],
        ]

    def _power_connections(self) -> list[Connection]:
        if Rail.SUPPLY in self.rails:
            rows = self._supply_connections()
        else:
            power = self.panel.power.items()
            rows = [Connection(_source(rail), "", f"panel {terminal}") for terminal, rail in power]
        if self.panel.shifted:
            pins = self.shifter_power
            grounded = ", ".join(str(pin) for pin, rail in pins.items() if rail == Rail.GND)
            rows += [
                Connection(_source(pins[_SHIFTER_VCC]), "", _shifter_pin(_SHIFTER_VCC)),
                Connection(_source(Rail.GND), "", f"{SHIFTER} pins {grounded}"),
                Connection(_shifter_pin(_SHIFTER_VCC), "100 nF", _shifter_pin(_SHIFTER_GND)),
            ]
        return rows

    def _supply_connections(self) -> list[Connection]:
        """The panel's current goes straight to and from the supply, and never through the Pico."""
        plus, feeds = next(iter(self.panel.power)), self.panel.feeds
        parts = [f"row {n}" for n in range(1, feeds + 1)] if feeds > 1 else ["panel"]
        rows = []
        for part in parts:
            rows.append(Connection(_source(Rail.SUPPLY), "", f"{part} {plus}"))
            rows.append(Connection(_SUPPLY_MINUS, "", f"{part} GND"))
        rows.append(Connection(_source(Rail.GND), "", _SUPPLY_MINUS))
        rows.append(Connection(f"{parts[0]} {plus}", "1000 uF", f"{parts[0]} GND"))
        return rows


def circuit_for(profile: Profile) -> Circuit:
    buttons = profile.buttons
    panel = _panel(profile)
    rail = Rail.GND if buttons.wired_to == "ground" else Rail.V3
    return Circuit(
        panel,
        {"PREV": buttons.prev, "MODE": buttons.mode, "NEXT": buttons.next},
        rail,
        [
            "Unplug USB while you wire. Any GND pin of the Pico will do.",
            *panel.notes,
            "On a four-legged button, use two legs that are diagonally opposite.",
            *([_PULL_DOWN_NOTE] if rail == Rail.V3 else []),
        ],
    )


def _panel(profile: Profile) -> Panel:
    match profile.display:
        case Max7219() as display:
            return _max7219(display)
        case Ht16k33() as display:
            return _ht16k33(display)
        case Ws2812() as display:
            return _ws2812(display)
        case Bare() as display:
            return _bare(display)
    raise TypeError(f"no circuit for {profile.display.driver}")


def _shifter_note(panel: str) -> str:
    return (
        f"The {panel} needs 3.5 V signals and the Pico gives 3.3 V, so the {SHIFTER} lifts them. "
        "Its OE pins and spare inputs go to GND; its spare outputs stay unconnected."
    )


def _size(display: SizedDisplay) -> tuple[int, int]:
    return max(display.width, display.height), min(display.width, display.height)


def _power(display: SizedDisplay, plus: str) -> dict[str, Rail]:
    return {plus: Rail.SUPPLY if display.needs_own_supply else Rail.V5, "GND": Rail.GND}


def _supply_notes(display: SizedDisplay, plus: str) -> list[str]:
    note = (
        f"{Rail.SUPPLY} is the plus of a 5 V supply good for over {display.max_current_ma} mA. "
        f"Put its minus on GND, and 1000 uF across the panel's {plus} and GND (stripe to GND). "
        "Never join its plus to VBUS."
    )
    return [note] if display.needs_own_supply else []


def _chain_notes(display: Max7219) -> list[str]:
    if display.leds == 64:
        return ["The maze appears on the module at that end."] if display.modules > 1 else []
    wires = "all five wires."
    if display.needs_own_supply:
        wires = (
            "DIN, CLK and CS alone. Give each row its own VCC and GND wires from the supply: "
            "one row's thin tracks cannot carry the current for all."
        )
    rows = (
        "Finish each row of modules before the next; the rows may all face one way, or zigzag. "
        f"Join a row's DOUT end to the next row's DIN end with {wires}"
    )
    return [
        *([rows] if display.height > 8 else []),
        "picomaze setup finds the modules' order and turn.",
        f"picomaze limits the brightness, so that all LEDs together draw under "
        f"{display.max_current_ma} mA.",
    ]


def _max7219(display: Max7219) -> Panel:
    return Panel(
        f"{display.modules} MAX7219 modules" if display.modules > 1 else "MAX7219 module",
        [
            Signal(display.din, "DIN", _GATES[0]),
            Signal(display.clk, "CLK", _GATES[1]),
            Signal(display.cs, "CS", _GATES[2], pull_up="10 kOhm"),
        ],
        _power(display, "VCC"),
        [
            "Use the end marked DIN, not DOUT.",
            *_chain_notes(display),
            _shifter_note("MAX7219"),
            *_supply_notes(display, "VCC"),
            "The resistor on CS keeps noise off the panel while the Pico starts.",
        ],
        _size(display),
        display.height // 8 if display.needs_own_supply else 1,
    )


def _ht16k33(display: Ht16k33) -> Panel:
    pads = [f"A{bit}" for bit in range(3) if display.address >> bit & 1]
    bridged = f"only {' and '.join(pads)}" if pads else "none"
    return Panel(
        "HT16K33 backpack" if display.layout == "adafruit" else "HT16K33 module",
        [Signal(display.sda, "SDA"), Signal(display.scl, "SCL")],
        {"VCC": Rail.V3, "GND": Rail.GND},
        [
            "Power the panel from 3V3, never 5 V, which its pull-ups would pass to the Pico.",
            "Some boards mark VCC, GND, SDA and SCL as +, -, D and C.",
            f"For address {display.address:#x}, bridge {bridged} of the solder pads on its back.",
        ],
    )


def _ws2812(display: Ws2812) -> Panel:
    size = _size(display)
    return Panel(
        "WS2812 panel" if display.leds == 64 else f"WS2812 {size[0]}x{size[1]} panel",
        [Signal(display.data, "DIN", _GATES[0], resistor="330 Ohm")],
        _power(display, "5V"),
        [
            "Use the pads marked DIN, not DOUT, and put the resistor close to the panel.",
            _shifter_note("WS2812"),
            *_supply_notes(display, "5V"),
            f"picomaze keeps its pictures under {display.max_current_ma} mA, but software cannot "
            f"stop a corrupted frame, and all white draws {display.leds * _WHITE_LED_AMPS:.2g} A. "
            "If the panel glares, unplug it.",
        ],
        size,
    )


def _bare(display: Bare) -> Panel:
    rows = [
        Signal(gp, f"pin {pin} (row {n})", matrix_pin=pin)
        for n, (gp, pin) in enumerate(zip(display.rows, _MATRIX_ROW_PINS, strict=True), 1)
    ]
    columns = [
        Signal(gp, f"pin {pin} (column {n})", resistor="1 kOhm", matrix_pin=pin)
        for n, (gp, pin) in enumerate(zip(display.columns, _MATRIX_COLUMN_PINS, strict=True), 1)
    ]
    part, red, black = ("1088AS", 16, 1) if display.row_polarity == "cathode" else ("1088BS", 1, 16)
    return Panel(
        f"{part} matrix",
        rows + columns,
        notes=[
            "Never leave out or lower the eight resistors: they hold a row's pin to 12 mA.",
            f"To find pin 1, set a multimeter to diode test. With red on pin {red} and black on "
            f"pin {black}, one LED glows; no other facing pair of corner pins does that.",
        ],
    )


def _route(signal: Signal) -> list[Connection]:
    gp, terminal = pin_label(signal.gp), f"panel {signal.terminal}"
    if signal.gate:
        steps = [
            Connection(gp, "", _shifter_pin(signal.gate.input)),
            Connection(_shifter_pin(signal.gate.output), signal.resistor, terminal),
        ]
    else:
        steps = [Connection(gp, signal.resistor, terminal)]
    if signal.pull_up:
        steps.append(Connection(gp, signal.pull_up, _source(Rail.V3)))
    return steps


def _source(rail: Rail) -> str:
    return "5 V supply +" if rail == Rail.SUPPLY else header_label(RAIL_PINS[rail])


def _shifter_pin(pin: int) -> str:
    return f"{SHIFTER} pin {pin} ({SHIFTER_PIN_NAMES[pin - 1]})"
