"""Says which stored picture a portrait is, and which square of it is shown.

A record holds both as one text, such as "9f2c…#0.5,0.1,2", so that they are always copied, merged
and undone together. A digest alone means the usual crop.
"""

from contextlib import suppress
from math import isfinite
from typing import NamedTuple

MOST_ZOOM = 8.0


class Square(NamedTuple):
    """Places a square within a picture, in its pixels."""

    left: float
    top: float
    side: float


class Crop(NamedTuple):
    """Picks a square from a picture of any size. The usual one is the largest, at the top."""

    across: float = 0.5  # from 0, at the left edge, to 1, at the right
    down: float = 0.0  # from 0, at the top, to 1, at the bottom
    zoom: float = 1.0  # how many times the square fits across the picture's shorter side

    @property
    def in_words(self) -> str:
        return f"{self.across:.0%} across, {self.down:.0%} down, zoomed to {self.zoom:.0%}"

    def within_limits(self) -> "Crop":
        across, down = (round(min(1.0, max(0.0, each)), 4) for each in (self.across, self.down))
        return Crop(across, down, round(min(MOST_ZOOM, max(1.0, self.zoom)), 4))

    def square(self, width: int, height: int) -> Square:
        side = min(width, height) / self.zoom
        return Square((width - side) * self.across, (height - side) * self.down, side)

    def moved(self, width: int, height: int, right: float, lower: float) -> "Crop":
        """Moves the square by so many of the picture's pixels, as far as its edges allow."""
        left, top, _ = self.square(width, height)
        return self._with_corner(width, height, left + right, top + lower)

    def zoomed(self, width: int, height: int, zoom: float) -> "Crop":
        """Changes the zoom about the square's middle. A square at the top stays at the top."""
        new = self._replace(zoom=zoom).within_limits()
        left, top, side = self.square(width, height)
        inset = (side - new.square(width, height).side) / 2
        return new._with_corner(width, height, left + inset, top + inset if self.down else 0)

    def _with_corner(self, width: int, height: int, left: float, top: float) -> "Crop":
        side = self.square(width, height).side
        across = left / (width - side) if width > side else 0.5
        down = top / (height - side) if height > side else 0.0
        return Crop(across, down, self.zoom).within_limits()


class Portrait(NamedTuple):
    digest: str
    crop: Crop = Crop()

    @classmethod
    def parse(cls, text: str) -> "Portrait":
        """Reads a record's `portrait`. A crop that makes no sense counts as the usual one."""
        digest, _, figures = text.partition("#")
        with suppress(ValueError):
            across, down, zoom = map(float, figures.split(","))
            if isfinite(across + down + zoom):
                return cls(digest, Crop(across, down, zoom).within_limits())
        return cls(digest)

    @property
    def in_words(self) -> str:
        named = f"picture {self.digest[:6]}" if self.digest else "none"
        return named if self.crop == Crop() else f"{named} ({self.crop.in_words})"

    @property
    def text(self) -> str:
        """Returns what a record stores as its `portrait`."""
        figures = ",".join(f"{each:g}" for each in self.crop.within_limits())
        return f"{self.digest}#{figures}" if self.digest and self.crop != Crop() else self.digest
