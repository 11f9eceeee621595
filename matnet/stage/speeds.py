"""The settings of the speed control."""

from dataclasses import dataclass
from math import ceil
from typing import Literal

Unit = Literal["equation", "pattern", "epoch"]


@dataclass(frozen=True)
class Budget:
    """How much of the processor a viewer gets."""

    seconds: float = 0.15
    """The most work that one request may start."""
    frames_per_second: int = 60
    top_speed_seconds: float = 0.015
    """The work behind a frame at the top speed. The rest of its 1/60 s goes on getting it there."""


@dataclass(frozen=True)
class Speed:
    unit: Unit
    per_second: float | None
    """None for as many as the engine can do."""

    @property
    def label(self) -> str:
        if self.per_second is None:
            return "as fast as it goes"
        if self.per_second < 1:
            return f"{self.unit} in {1 / self.per_second:g} s"
        return f"{self.per_second:g} {self.unit}{'s' * (self.per_second > 1)} a second"

    def per_frame(self, frames_per_second: int) -> int:
        """How many of its units one frame moves on by."""
        return ceil((self.per_second or 1) / frames_per_second) if self.unit == "epoch" else 1

    def hold(self, frames_per_second: int) -> float:
        """How long a frame stays, in milliseconds."""
        return 1000 * self.per_frame(frames_per_second) / (self.per_second or frames_per_second)


SPEEDS = {
    "1": Speed("equation", 0.5),
    "2": Speed("equation", 1),
    "3": Speed("equation", 4),
    "4": Speed("pattern", 1),
    "5": Speed("pattern", 4),
    "6": Speed("pattern", 20),
    "7": Speed("epoch", 3),
    "8": Speed("epoch", 15),
    "9": Speed("epoch", 60),
    "10": Speed("epoch", 300),
    "max": Speed("epoch", None),
}


def default_speed(epochs: float) -> str:
    """One at which a run of this length lasts some seconds."""
    return "8" if epochs < 200 else "9"
