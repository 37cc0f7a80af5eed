import subprocess
import sys
from pathlib import Path

import pytest

from picomaze import Refusal
from picomaze_host.install import runtime
from picomaze_host.install.models import model_named
from picomaze_host.install.runtime import fetch_runtime, load_runtime
from support.download_site import download_site, official_name
from support.uf2_images import BOARDS, fake_runtime

TOOL = Path(__file__).parents[3] / "tools" / "fetch_runtime.py"
PICO = model_named("RPI_PICO")
IMAGE = fake_runtime("RPI_PICO")


@pytest.fixture(autouse=True)
def site(monkeypatch, tmp_path):
    with download_site(monkeypatch, tmp_path / "cache") as site:
        yield site


def cut_off(request):
    request.begin(len(IMAGE))
    request.wfile.write(IMAGE[:1024])


def silent(request):
    request.server.closing.wait()


def trickle(request):
    request.begin(len(IMAGE))
    while not request.server.closing.wait(0.01):
        request.wfile.write(b"U")


def run_tool(destination):
    return subprocess.run(
        [sys.executable, TOOL, destination, "RPI_PICO"], capture_output=True, text=True
    )


@pytest.mark.parametrize("model", BOARDS)
def test_an_image_is_downloaded_once(site, tmp_path, model):
    site.offer(model, fake_runtime(model))
    path = fetch_runtime(model_named(model))
    assert fetch_runtime(model_named(model)) == path
    assert path.read_bytes() == fake_runtime(model)
    assert path.is_relative_to(tmp_path / "cache")
    assert site.requests == [official_name(model)]


def test_a_damaged_cache_is_downloaded_again(site):
    site.offer("RPI_PICO", IMAGE)
    fetch_runtime(PICO).write_bytes(IMAGE[:512])
    assert fetch_runtime(PICO).read_bytes() == IMAGE


BAD_ANSWERS = {
    "Not Found": None,
    "not a UF2": b"<html>Sign in</html>",
    "cut short": cut_off,
    "built for a Pico W": fake_runtime("RPI_PICO_W"),
    "1.24.1, not 1.25.0": fake_runtime("RPI_PICO", version="1.24.1"),
    "over 8 MiB": bytes(9 << 20),
    "without response": lambda request: None,
}


@pytest.mark.parametrize("words", BAD_ANSWERS)
def test_a_bad_download_is_refused_and_not_cached(site, tmp_path, words):
    site.offer("RPI_PICO", BAD_ANSWERS[words])
    with pytest.raises(Refusal, match=f"{words}.*--runtime"):
        fetch_runtime(PICO)
    assert list(tmp_path.rglob("*.uf2")) == []


@pytest.mark.parametrize(
    ("answer", "limit", "words"),
    [(silent, "SILENCE_LIMIT_S", "timed out"), (trickle, "DOWNLOAD_LIMIT_S", "not finished")],
)
def test_a_slow_download_is_given_up(site, monkeypatch, answer, limit, words):
    monkeypatch.setattr(runtime, limit, 0.05)
    site.offer("RPI_PICO", answer)
    with pytest.raises(Refusal, match=words):
        fetch_runtime(PICO)


def test_offline_the_refusal_names_the_address_and_the_option(site):
    site.close()
    with pytest.raises(Refusal) as refusal:
        fetch_runtime(PICO)
    assert f"{site.url}/RPI_PICO-20250415-v1.25.0.uf2" in str(refusal.value)
    assert "--runtime" in str(refusal.value)


def test_a_local_image_needs_no_network(site, tmp_path):
    (tmp_path / "mine.uf2").write_bytes(IMAGE)
    assert load_runtime(PICO, tmp_path / "mine.uf2", print).content == IMAGE
    assert site.requests == []


@pytest.mark.parametrize(
    ("size", "words"), [(None, "No such file"), (10, "not a UF2"), (9 << 20, "over 8 MiB")]
)
def test_a_bad_local_image_is_refused_by_name(tmp_path, size, words):
    if size:
        (tmp_path / "mine.uf2").write_bytes(bytes(size))
    with pytest.raises(Refusal, match=rf"mine\.uf2: {words}"):
        load_runtime(PICO, tmp_path / "mine.uf2", print)


def test_the_tool_puts_the_image_where_it_is_told(site, tmp_path):
    site.offer("RPI_PICO", IMAGE)
    assert run_tool(tmp_path / "new" / "image.uf2").returncode == 0
    assert (tmp_path / "new" / "image.uf2").read_bytes() == IMAGE


def test_offline_the_tool_says_one_line_and_leaves_no_file(site, tmp_path):
    site.close()
    result = run_tool(tmp_path / "image.uf2")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert not (tmp_path / "image.uf2").exists()
