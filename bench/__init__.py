"""`make bench`. It borrows the emulator rig and the oracles from tests/support."""
