"""A teacher's table on a site. It is read once, as the site is built, by the app's own reader."""

import json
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
        table = Table.from_json((self._folder / f"{self.digest}-{settings.reader}").read_bytes())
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
        for reader in range(1, READER + 1):  # Links that are already out name their edition.
            table = source.table(DataSettings(reader=reader))
            (folder / f"{source.digest}-{reader}").write_bytes(table.to_json())
    (folder / _LIST).write_text(json.dumps({source.name: source.digest for source in sources}))


def published(root: Path) -> list[Source]:
    digests = json.loads((root / FOLDER / _LIST).read_bytes())
    return [Published(name, digest, root / FOLDER) for name, digest in digests.items()]
