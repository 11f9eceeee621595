"""Open the run that an address holds."""

import re
from urllib.parse import parse_qsl

from matnet import limits
from matnet.data import BUILTINS, Source, from_bytes, load
from matnet.errors import UserError
from matnet.runs.position import Position
from matnet.runs.run import Run
from matnet.runs.setup import REPEATED_SETTINGS, STOP_SETTINGS, Setup
from matnet.storage import link_format
from matnet.storage.link_format import CUT_OFF, LEFT_OUT, VERSION, Parameters
from matnet.storage.migration import added_settings

_Values = dict[str, list[str]]

_OWN = (
    *("v", "data", "file", "digest", "rows", "edit"),
    *("state", "shared", "curve", "more", "at", "check"),
)
_IDENTITY = {"data", "digest", *Setup.model_fields} - {*STOP_SETTINGS}
"""The parameters that two addresses of one run share."""
_TRACKING = ("embed", "utm_", "fbclid", "gclid", "ref")
_INSTANT_SECONDS = 0.5


class Link:
    """An address as it arrives. Typed by hand, it may give any few of the settings.

    It is `own` if this tab wrote it. The tab may then have a `backup`, from a little earlier.
    """

    def __init__(self, address: str, own: bool = False, backup: str = "") -> None:
        self.own = own
        query, _, fragment = _trimmed(address).partition("?")[2].partition("#")
        # Some sites add their own parameters with a second question mark.
        pairs = parse_qsl(re.sub(r"\?(?=\w+=)", "&", query))
        self._values = _group(pairs)
        if (version := self.get("v")) not in (None, "1", VERSION):
            raise UserError(
                f'This link has format "{str(version)[:20]}", and this matnet reads up to '
                f"format {VERSION}. Update matnet to open it."
            )
        if version and not self.get("check"):
            raise UserError(CUT_OFF)

        self._backup = _group(parse_qsl(backup))
        if self.get("more") == LEFT_OUT:
            self._values = self._backup | self._values
        elif self.get("more"):
            packed = re.split(r"[^\w-]", fragment)[0]
            self._values = _group([*pairs, *link_format.unpack(packed)])
        if any(self._values.get(name) != self._backup.get(name) for name in _IDENTITY):
            self._backup = {}
        if self.get("more") == LEFT_OUT and not self._backup:
            raise UserError(
                "This run's typed numbers or column names are too long for a link. "
                "Ask for a run file."
            )

    def get(self, name: str) -> str | None:
        return self._values.get(name, [None])[-1]

    @property
    def others(self) -> list[str]:
        """The parameters that are not about the run, except other sites' tracking ones."""
        known = (*_OWN, *Setup.model_fields)
        return [n for n in self._values if n not in known and not n.startswith(_TRACKING)]

    def source(self) -> Source | None:
        """The data, or None if the link needs a file that it does not carry."""
        if rows := self.get("rows"):
            return from_bytes(self.get("file") or "table", link_format.inflate(rows), public=True)
        if self.get("file"):
            return None
        # Only a built-in's name: a link must never name a file on the server.
        name = (self.get("data") or "xor").strip().lower()
        if name not in BUILTINS:
            raise UserError(f'data cannot be "{name[:60]}": choose from {", ".join(BUILTINS)}.')
        return load(name)

    def open(self, source: Source) -> Run:
        """The run at the link's position. The replay that leads there may be still to do."""
        if self.get("digest") not in (None, source.digest):
            raise UserError(
                f'"{source.name}" is not the file that this link was made with. '
                f'Upload "{self.get("file")}" exactly as the sender has it.'
            )
        setup = self._settings()
        if self.get("v") and not source.builtin:
            # Such a link spells out every guess, and an empty list has no parameter.
            setup = Setup.parse({"categories": (), "case_sensitive": ()} | setup.given())
        if self.get("v") and setup.exact_zero is None:  # The link is older than this setting.
            setup = setup.replace(exact_zero=False)
        if version := self.get("v"):
            setup = setup.replace(**added_settings(int(version), setup, source))
        run = Run(source, curve=True, **setup.given())
        run.position = Position.parse(self.get("at") or "0", run.per_epoch, run.network.depth)
        history, stored_at = run.timeline, 0
        for values in filter(None, (self._backup, self._values)):
            stored_at = self._restore(run, values) or stored_at

        # Where it takes no time, a replay gives the whole curve that led here.
        if stored_at and history.recipe.seconds_for(stored_at) < _INSTANT_SECONDS:
            history.replay_into(stored_at)
        known, _ = history.checkpoint_before(run.position.update) or (0, None)
        seconds = history.recipe.seconds_for(run.position.update - known)
        if seconds > limits.in_force.replay_seconds and not self.own:
            raise UserError(
                f"This link asks for about {seconds:,.0f} seconds of training, past the limit of "
                f"{limits.in_force.replay_seconds}. Ask for a run file, or lower `at` in the "
                "address."
            )
        return run

    def _settings(self) -> Setup:
        return Setup.parse(
            {
                name: values if name in REPEATED_SETTINGS else values[-1]
                for name, values in self._values.items()
                if name in Setup.model_fields
            }
        )

    def _restore(self, run: Run, values: _Values) -> int:
        """Restore the edits, the curve and the stored states. Returns the last state's update."""
        run.restore_edits(map(link_format.read_edit, values.get("edit", [])))
        if "curve" in values:
            run.timeline.restore_curve(link_format.read_curve(values["curve"][-1]))
        update = 0
        for name in ("shared", "state"):
            if name in values:
                update, state = link_format.read_checkpoint(values[name][-1])
                run.timeline.resume(update, state, shared=name == "shared" or not self.own)
        return update


def _trimmed(address: str) -> str:
    """Without the punctuation of a sentence that ended with the address."""
    bare = address.rstrip(".,;:!?)>'\"")
    # A value can be such a sign, as in missing=?, or end in a bracket, as in target=len (2).
    kept = bare.endswith("=") or bare.count("(") > bare.count(")")
    return address[: len(bare) + kept]


def _group(pairs: Parameters) -> _Values:
    values: _Values = {}
    for name, value in pairs:
        values.setdefault(name, []).append(value)
    return values
