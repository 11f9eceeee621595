"""Write a file whole, or not at all."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

from matnet.data import load
from matnet.errors import UserError


def check_writable(path: str | Path) -> None:
    """Refuse now what `write` would refuse after the work is done."""
    with _draft(path):
        pass


def protect_data(path: str | Path, digest: Callable[[], str]) -> None:
    """Refuse a path that holds the data with this digest. Making one can take a while."""
    try:
        existing = load(Path(path)) if Path(path).expanduser().is_file() else None
    except UserError:
        return
    if existing and existing.digest == digest():
        raise UserError(f'"{path}" is the training data, and would be lost. Give another name.')


def write(path: str | Path, content: str | bytes) -> None:
    with _draft(path) as (draft, target):
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


@contextmanager
def _draft(path: str | Path) -> Iterator[tuple[Path, Path]]:
    """An empty file beside the target, where renaming it is one step."""
    target = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111
    draft = target.parent / f".matnet-{token_hex(8)}"
    try:
        mode = _mode(target)
        if mode is not None and not (stat.S_ISREG(mode) and os.access(target, os.W_OK)):
            raise UserError(
                f'Cannot write "{path}": it is a folder, a device or read-only. Give another name.'
            )
        draft.touch(exist_ok=False)
        try:
            if mode is not None:
                draft.chmod(stat.S_IMODE(mode))
            yield draft, target
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(
            f'Cannot write "{path}": {error.strerror}. Choose a folder that exists, has room, '
            "and that you may write to."
        ) from error


def _mode(path: Path) -> int | None:
    """None if there is no such file. `Path.exists` would hide a name that is too long."""
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None
