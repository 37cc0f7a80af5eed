"""A folder that passes for a Pico in BOOTSEL mode."""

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
