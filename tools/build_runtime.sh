#!/usr/bin/env bash
# Build MicroPython 1.25.0 from Debian 13's source packages: build_runtime.sh OUT.uf2 [MODEL]
# For machines that reach a Debian mirror but not micropython.org. The image is for tests only:
# it lacks TLS and the frozen micropython-lib modules, none of which picomaze uses.
set -euo pipefail

model=${2:-RPI_PICO}
case $model in
    RPI_PICO) family=0xe48bff56 ;;
    RPI_PICO2) family=0xe48bff59 ;;
    *) echo "Only RPI_PICO and RPI_PICO2 can be built. Copy the official image to $1." >&2; exit 1 ;;
esac

mkdir -p "$(dirname "$1")"
out=$(realpath "$1")
work=$(dirname "$out")/debian-$model
tools=(build-essential cmake dpkg-dev gcc-arm-none-eabi libnewlib-arm-none-eabi
       libstdc++-arm-none-eabi-newlib)

if ! command -v apt-get >/dev/null; then
    echo "Building MicroPython needs Debian. Or copy the official image to $1." >&2
    exit 1
fi
debian_mirror() {
    # shellcheck disable=SC2016  # apt expands these
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}
if ! dpkg -s "${tools[@]}" >/dev/null 2>&1 || [ -z "$(debian_mirror)" ]; then
    "$(dirname "$0")/apt_install.sh" "To build MicroPython instead" "${tools[@]}" || {
        echo "You can also copy the official image to $1." >&2
        exit 1
    }
fi
mirror=$(debian_mirror)

# A private apt state, so that the system's own package lists never see trixie.
rm -rf "$work"
mkdir -p "$work"/apt/{lists/partial,cache/archives/partial,none}
cd "$work"
for kind in deb deb-src; do
    echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main"
done > apt/sources.list
cat > apt/apt.conf <<CONF
Dir::State::Lists "$work/apt/lists";
Dir::Cache "$work/apt/cache";
Dir::Etc::SourceList "$work/apt/sources.list";
Dir::Etc::SourceParts "$work/apt/none";
APT::Sandbox::User "$(id -un)";
CONF
export APT_CONFIG=$work/apt/apt.conf
apt-get -qq update
apt-get -qq source micropython
apt-get -qq download pico-sdk-source tinyusb-source
for package in ./*.deb; do dpkg-deb -x "$package" packages; done

cd micropython-1.25.0*/
for library in pico-sdk tinyusb; do
    rm -rf "lib/$library"
    ln -s "$work/packages/usr/src/$library" "lib/$library"
done
mkdir -p lib/micropython-lib
touch lib/micropython-lib/README.md

cd ports/rp2
sed -i '/mbedtls/Id' CMakeLists.txt
sed -i -E 's/(#define MICROPY_(SSL_MBEDTLS|PY_CRYPTOLIB|PY_HASHLIB_SHA1) +)\(1\)/\1(0)/' mpconfigport.h
sed -i '/^require/d' boards/manifest.py

# Or the banner would take its version from picomaze's own git history.
export GIT_CEILING_DIRECTORIES=$work
jobs=$(nproc)
make -s -j"$jobs" -C ../../mpy-cross >mpy-cross.log
cmake -S . -B build -DMICROPY_BOARD="$model" -DPICO_NO_PICOTOOL=1 --log-level=ERROR
make -s -j"$jobs" -C build >build.log
python3 ../../tools/uf2conv.py -c -b 0x10000000 -f "$family" -o "$out.part" build/firmware.bin
mv "$out.part" "$out"
