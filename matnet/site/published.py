"""A teacher's table on a site. It is read once, as the site is built, by the app's own reader."""

import json
from dataclasses import replace
from pathlib import Path

from matnet.data import DataSettings, Source, Table, wording
from matnet.data.settings import READER
from matnet.errors import UserError

FOLDER = "tables"
_LIST = "list.json"


class Published(Source):
    """It has its file's name and digest, so that a link to that file opens here."""

    def __init__(self, name: str, digest: str, folder: Path) -> None:
        super().__init__(name, b"")
        self.digest, self._folder = digest, folder

    def _read(self, settings: DataSettings) -> Table:
        paths = (self._folder / f"{self.digest}-{n}" for n in range(settings.edition, 0, -1))
        stored = Table.from_json(next(filter(Path.exists, paths)).read_bytes())
        table = _of_edition(stored, settings.edition)
        if any(value not in (None, getattr(table.settings, name)) for name, value in settings):
            raise UserError(
                f"This link reads {wording.quoted(self.name)} in another way than this site has "
                "it. Open the link in the app."
            )
        return table


def publish(sources: list[Source], root: Path) -> None:
    """Only the table is stored: not the file's other sheets, comments or skipped rows."""
    (folder := root / FOLDER).mkdir()
    for source in sources:
        # Links that are already out name their edition. Most editions give the same table.
        previous = b""
        for reader in range(1, READER + 1):
            stored = _of_edition(source.table(DataSettings(reader=reader)), READER).to_json()
            if stored != previous:
                (folder / f"{source.digest}-{reader}").write_bytes(stored)
            previous = stored
    (folder / _LIST).write_text(json.dumps({source.name: source.digest for source in sources}))


def published(root: Path) -> list[Source]:
    digests = json.loads((root / FOLDER / _LIST).read_bytes())
    return [Published(name, digest, root / FOLDER) for name, digest in digests.items()]


def _of_edition(table: Table, reader: int) -> Table:
    return replace(table, settings=table.settings.model_copy(update={"reader": reader}))
