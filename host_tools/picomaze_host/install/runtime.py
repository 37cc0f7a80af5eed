"""The MicroPython image for a Pico: the user's own file, or the official one, downloaded once."""

import os
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

import platformdirs
import truststore

from picomaze import Refusal
from picomaze_host.files.whole_file import write_whole
from picomaze_host.install.models import Model
from picomaze_host.install.uf2 import Runtime, check_runtime, dotted

PINNED_VERSION = (1, 25, 0)
PINNED_DATE = "20250415"
OFFICIAL_SITE = "https://micropython.org/resources/firmware"
SITE_VARIABLE = "PICOMAZE_FIRMWARE_URL"

SILENCE_LIMIT_S = 15.0
DOWNLOAD_LIMIT_S = 180.0
MAX_IMAGE_BYTES = 8 << 20  # the largest flash is 4 MiB, and UF2 doubles it


class RuntimeFile(NamedTuple):
    path: Path
    content: bytes
    program: Runtime


def load_runtime(model: Model, local: Path | None, tell: Callable[[str], None]) -> RuntimeFile:
    """A checked image for `model`: the file `local` if there is one, else the official image."""
    if not (local or _is_cached(model)):
        tell(f"Downloading {_url(model)}")
    return _read_checked(local or fetch_runtime(model), model)


def fetch_runtime(model: Model) -> Path:
    """The pinned official image, in the cache. Only an image that passes its checks gets there."""
    path = _cache_path(model)
    if not _is_cached(model):
        url = _url(model)
        try:
            image = _download(url)
            _check_pinned(image, model)
        except (OSError, HTTPException, ValueError, Refusal) as error:
            raise Refusal(
                f"cannot download {url} ({getattr(error, 'reason', error)}); "
                "get that file another way and pass it with --runtime"
            ) from None
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, image)
    return path


def _file_name(model: Model) -> str:
    return f"{model.name}-{PINNED_DATE}-v{dotted(PINNED_VERSION)}.uf2"


def _url(model: Model) -> str:
    site = os.environ.get(SITE_VARIABLE) or OFFICIAL_SITE
    return f"{site.rstrip('/')}/{_file_name(model)}"


def _cache_path(model: Model) -> Path:
    return platformdirs.user_cache_path("picomaze", appauthor=False) / _file_name(model)


def _is_cached(model: Model) -> bool:
    with suppress(FileNotFoundError, Refusal):
        _check_pinned(_cache_path(model).read_bytes(), model)
        return True
    return False


def _check_pinned(image: bytes, model: Model) -> None:
    version = check_runtime(image, model).version
    if version != PINNED_VERSION:
        raise Refusal(f"MicroPython {dotted(version)}, not {dotted(PINNED_VERSION)}")


def _read_checked(path: Path, model: Model) -> RuntimeFile:
    try:
        with path.open("rb") as file:
            image = file.read(MAX_IMAGE_BYTES + 1)
        _check_size(len(image))
        return RuntimeFile(path, image, check_runtime(image, model))
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}") from None
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def _download(url: str) -> bytes:
    deadline = time.monotonic() + DOWNLOAD_LIMIT_S
    # The system's certificates: Python from python.org has none of its own on macOS.
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    image = bytearray()
    with urlopen(url, timeout=SILENCE_LIMIT_S, context=context) as response:
        while chunk := response.read1(1 << 16):
            image += chunk
            _check_size(len(image))
            if time.monotonic() > deadline:
                raise Refusal(f"not finished after {DOWNLOAD_LIMIT_S:g} s")
    return bytes(image)


def _check_size(size: int) -> None:
    if size > MAX_IMAGE_BYTES:
        raise Refusal(f"over {MAX_IMAGE_BYTES >> 20} MiB, more than any Pico holds")
