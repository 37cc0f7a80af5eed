"""What `build` writes. tests/emulated/test_mip.py installs it."""

import json
from pathlib import Path

import pytest


def written():
    paths = (path for path in Path("out").rglob("*") if path.is_file())
    return {path.relative_to("out").as_posix(): path.read_bytes() for path in paths}


def test_mip_is_sent_every_file_and_nowhere_but_lib(picomaze):
    for options in (["--board", "ws2812"], ["--board", "bare"], []):
        assert picomaze("build", "--out", "out", *options).status == 0
        files = written()
        urls = json.loads(files.pop("package.json"))["urls"]
        assert sorted(urls) == sorted([path.removeprefix("lib/"), path] for path in files)
        assert all(path.startswith("lib/picomaze") for path in files)
        assert ("lib/picomaze/profile.json" in files) == bool(options)


@pytest.mark.parametrize("name", ["package.json", "lib/picomaze/profile.json"])
def test_an_edited_file_is_kept_and_nothing_else_is_written(picomaze, name):
    picomaze("build", "--out", "out", "--board", "ws2812")
    Path("out", name).write_bytes(Path("out", name).read_bytes().replace(b"{", b'{"mine": 1,', 1))
    before = written()
    assert "--replace" in picomaze("build", "--out", "out", "--board", "bare").err
    assert written() == before
    assert picomaze("build", "--out", "out", "--board", "bare", "--replace").status == 0


def test_a_folder_from_release_1_0_0_is_reused_and_its_other_files_stay(picomaze):
    manifest = {"version": "1.0.0", "urls": [["../main.py", "main.py"]]}
    Path("out/lib").mkdir(parents=True)
    Path("out/package.json").write_text(json.dumps(manifest, indent=1))
    Path("out/lib/mine.py").write_text("mine")
    assert picomaze("build", "--out", "out").status == 0
    assert (written()["lib/mine.py"], b"main.py" in written()["package.json"]) == (b"mine", False)
