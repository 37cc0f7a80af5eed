"""A folder that passes for a Pico in BOOTSEL mode, and an emulated Pico that offers one."""

import shutil

from support.pico import Pico
from support.uf2_images import drop_on_drive

_BOOT_INTO_CODE = 0xB007C0D3  # in watchdog scratch 4, by which the boot ROM enters BOOTSEL mode

_INFO = {
    "RP2040": "UF2 Bootloader v3.0\nModel: Raspberry Pi RP2\nBoard-ID: RPI-RP2\n",
    "RP2350": "UF2 Bootloader v1.0\nModel: Raspberry Pi RP2350\nBoard-ID: RP2350\n",
}


def make_drive(folder, chip="RP2040"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "INFO_UF2.TXT").write_text(_INFO[chip])
    return folder


def images_on(drive):
    return [path.read_bytes() for path in drive.glob("*.uf2")]


class PicoWithBootsel(Pico):
    """rp2040py has no BOOTSEL drive. So when the chip asks for one, it is held while the folder
    `drive` stands in; an image put there goes to flash, and the chip restarts."""

    def __init__(self, files, drive, after_writing=lambda flash: None, **options):
        super().__init__(files, **options)
        self._drive, self._after_writing = drive, after_writing
        self.images_taken = 0

    def run(self, ms, until=None):
        if not self._drive.exists():
            return super().run(ms, until)
        for image in images_on(self._drive):
            flash = bytearray(self.snapshot())
            if len(image) % 512 == 0 and drop_on_drive(image, "RPI_PICO", flash):
                self._after_writing(flash)
                self.mcu.flash[: len(flash)] = flash
                self.images_taken += 1
                shutil.rmtree(self._drive)
        return False

    def _on_reset(self):
        scratch = self.mcu.watchdog.scratch_data
        if scratch[4] == _BOOT_INTO_CODE:
            scratch[4] = 0
            make_drive(self._drive)
            self.simulator.stop()
        super()._on_reset()
