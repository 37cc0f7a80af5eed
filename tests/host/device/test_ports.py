"""Each way of not reaching a board has its own message."""

import errno
import grp
import os
import select
import socket
import termios
import threading
from types import SimpleNamespace

import pytest
import serial
from serial import rfc2217

from picomaze_host.device import client, mpremote, ports
from picomaze_host.device.connection import connect


@pytest.fixture
def usb(monkeypatch):
    """What is plugged in; it starts with another maker's device."""
    devices = [SimpleNamespace(device="/dev/other", vid=0x0403, pid=0x6001, serial_number="F")]
    monkeypatch.setattr(ports.list_ports, "comports", lambda: devices)

    def plug_in(device, serial_number):
        devices.append(
            SimpleNamespace(device=device, vid=0x2E8A, pid=5, serial_number=serial_number)
        )
        return devices[-1]

    return plug_in


@pytest.fixture
def silent_port(monkeypatch):
    monkeypatch.setattr(client, "HELLO_SECONDS", 0.2)
    monkeypatch.setattr(mpremote, "SILENCE_SECONDS", 0.5)
    ours, theirs = os.openpty()
    yield os.ttyname(theirs)
    os.close(ours)
    os.close(theirs)


def test_the_one_pico_is_found_by_its_usb_id(picomaze, usb, virtual):
    assert "no Pico found" in picomaze("list").err
    usb(virtual.port, "A")
    assert "first" in picomaze("list").out
    usb("/dev/second", "B")
    assert f"several Picos found: /dev/second, {virtual.port}" in picomaze("list").err
    assert "first" in picomaze("list", "--port", "id:A").out
    assert "no Pico has the serial number C" in picomaze("list", "--port", "id:C").err


def test_a_board_is_found_again_under_a_new_name(usb):
    pico = usb("/dev/before", "A")
    port = ports.find_port(None)
    pico.device = "/dev/after"
    usb("/dev/before", "B")
    assert port.again().device == "/dev/after"


@pytest.mark.parametrize("command", ["list", "flash"])
def test_missing_busy_and_silent_ports(picomaze, silent_port, command):
    assert "there is no port gone" in picomaze(command, "--port", "gone").err
    with serial.Serial(silent_port, exclusive=True):
        assert "is busy" in picomaze(command, "--port", silent_port).err
    outcome = picomaze(command, "--port", silent_port)
    assert (outcome.status, "does not answer" in outcome.err) == (1, True)


def test_no_permission_names_the_group(picomaze, silent_port, monkeypatch):
    def deny(*_, **__):  # root may open anything, so the refusal has to be staged
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial, "serial_for_url", deny)
    group = grp.getgrgid(os.stat(silent_port).st_gid).gr_name
    assert f"sudo usermod -aG {group} " in picomaze("list", "--port", silent_port).err


@pytest.mark.parametrize(
    "url", ["nonsense://x", "rfc2217://", "RFC2217://127.0.0.1", "socket://127.0.0.1", "hwgrep://("]
)
def test_a_bad_url_is_a_plain_error(picomaze, url):
    assert f"cannot open {url}" in picomaze("list", "--port", url).err


@pytest.mark.filterwarnings("ignore::DeprecationWarning:serial.rfc2217")
def test_a_board_is_reached_through_an_rfc_2217_server(picomaze, virtual):
    def serve():
        with server.accept()[0] as host, serial.serial_for_url(virtual.port, timeout=0) as board:
            manager = rfc2217.PortManager(board, SimpleNamespace(write=host.sendall))
            while True:
                if host in select.select([host, board], [], [])[0]:
                    if not (data := host.recv(4096)):
                        return
                    board.write(b"".join(manager.filter(data)))
                host.sendall(b"".join(manager.escape(board.read(4096))))

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, daemon=True).start()
        outcome = picomaze("list", "--port", f"rfc2217://127.0.0.1:{server.getsockname()[1]}")
    assert (outcome.status, "first" in outcome.out) == (0, True), outcome.err


def test_what_an_earlier_host_left_half_typed_is_not_carried_out(picomaze, virtual):
    with socket.create_connection(("127.0.0.1", int(virtual.port.rpartition(":")[2]))) as earlier:
        earlier.sendall(b"help\ndel first")
    assert "first" in picomaze("list", "--port", virtual.port).out


def test_a_busy_virtual_board_says_so_and_goes_on_serving_its_host(picomaze, virtual):
    with connect(virtual.port) as first:
        assert "is busy" in picomaze("list", "--port", virtual.port).err
        assert "first" in first.names()
    assert "first" in picomaze("list", "--port", virtual.port).out


def test_a_device_that_goes_away_during_the_scan_is_survived(picomaze, usb, virtual, monkeypatch):
    usb(virtual.port, "A")
    scans = [
        lambda: int(None, 16),
        ports.list_ports.comports,
    ]  # as pyserial reads a missing idVendor
    monkeypatch.setattr(ports.list_ports, "comports", lambda: scans.pop(0)())
    assert "first" in picomaze("list").out


@pytest.mark.parametrize(
    "error",
    [
        termios.error(errno.EIO, "Input/output error"),
        serial.SerialException(errno.EACCES, "denied"),
    ],
)
def test_a_port_that_goes_away_while_it_is_opened_is_a_plain_error(picomaze, monkeypatch, error):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(serial, "serial_for_url", fail)
    assert "cannot open gone" in picomaze("list", "--port", "gone").err
