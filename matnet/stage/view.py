"""How a run is looked at. None of this changes a number."""

from collections.abc import Collection
from dataclasses import dataclass

from matnet.equations.notations import NOTATIONS
from matnet.errors import UserError
from matnet.stage.colours import CLASSES
from matnet.stage.glossary import TERMS
from matnet.stage.packing import Json
from matnet.stage.speeds import SPEEDS
from matnet.storage.link import Link
from matnet.storage.link_format import Parameters

PANELS = {
    "sidebar": "Sidebar",
    "pages": "Page links",
    "network": "Network",
    "weights": "Weights",
    "output": "Output",
    "equations": "Equations",
    "curve": "Loss curve",
}

VIEW_NAMES = ("notation", "speed", "hide")


@dataclass(frozen=True)
class View:
    notation: str = "christensen"
    speed: str | None = None
    """None until the viewer chooses one."""
    hide: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _check("notation", [self.notation], NOTATIONS)
        _check("speed", [self.speed] if self.speed else [], SPEEDS)
        _check("hide", self.hide, PANELS)

    @classmethod
    def of(cls, link: Link, before: View | None = None) -> View:
        """A link that names no notation leaves the one that was in use `before`."""
        notation, speed, hide = ((link.get(name) or "").strip().lower() for name in VIEW_NAMES)
        hidden = tuple(name.strip() for name in hide.split(",") if name.strip())
        return cls(notation or (before or cls).notation, speed or None, hidden)

    def parameters(self) -> Parameters:
        values = self.notation, self.speed, ",".join(self.hide)
        return [(name, value) for name, value in zip(VIEW_NAMES, values, strict=True) if value]


def controls() -> Json:
    """What the stage's own controls offer."""
    return {
        "notations": {
            name: {"title": notation.title, "sample": notation.sample, "about": notation.about}
            for name, notation in NOTATIONS.items()
        },
        "terms": TERMS,
        "colours": CLASSES,
        "rate": "Learning rate η",
        "speeds": [
            [name, speed.label, speed.unit, speed.per_second] for name, speed in SPEEDS.items()
        ],
    }


def _check(name: str, values: Collection[str], allowed: Collection[str]) -> None:
    for value in values:
        if value not in allowed:
            raise UserError(f'{name} cannot be "{value[:60]}": choose from {", ".join(allowed)}.')
