"""Writing a file so that a failure half way leaves the old one, or none, and never a part."""

import os
import secrets
import shutil
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """A file that is replaced keeps its permissions, and a link to it stays a link."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".picomaze-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the draft's name
    finally:
        if draft.exists():
            draft.unlink()
