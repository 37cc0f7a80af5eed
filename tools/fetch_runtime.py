"""Usage: fetch_runtime.py FILE MODEL. Puts the pinned official image at FILE, or exits 1."""

import sys
from pathlib import Path

from picomaze import Refusal
from picomaze_host.files.whole_file import write_whole
from picomaze_host.install.models import model_named
from picomaze_host.install.runtime import fetch_runtime


def main(destination: Path, model: str) -> None:
    try:
        image = fetch_runtime(model_named(model)).read_bytes()
        destination.parent.mkdir(parents=True, exist_ok=True)
        write_whole(destination, image)
    except (Refusal, OSError) as error:
        sys.exit(f"fetch_runtime: {error}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2])
