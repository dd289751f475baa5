"""Checks a picture's size from its header, without decoding the picture."""

from gamemanager.core.errors import Problem
from gamemanager.formats import limits

_FRAMES = {*range(0xC0, 0xD0)} - {0xC4, 0xC8, 0xCC}


def check(data: bytes) -> None:
    size = _png(data) or _jpeg(data)
    if not size:
        raise Problem("It is not a PNG or JPEG picture.")
    if max(size) > limits.PICTURE_SIDE:
        raise Problem(f"It is {size[0]} × {size[1]}, over {limits.PICTURE_SIDE:,} pixels a side.")


def _png(data: bytes) -> tuple[int, int] | None:
    if data.startswith(b"\x89PNG\r\n\x1a\n") and data[12:16] == b"IHDR":
        return int.from_bytes(data[16:20]), int.from_bytes(data[20:24])
    return None


def _jpeg(data: bytes) -> tuple[int, int] | None:
    at = 2
    while data.startswith(b"\xff\xd8") and at + 9 <= len(data) and data[at] == 0xFF:
        if data[at + 1] in _FRAMES:
            return int.from_bytes(data[at + 7 : at + 9]), int.from_bytes(data[at + 5 : at + 7])
        if not 0xC0 <= data[at + 1] < 0xFF or 0xD0 <= data[at + 1] <= 0xDA:
            break  # these have no length, so a decoder would go on from somewhere else
        at += 2 + max(2, int.from_bytes(data[at + 2 : at + 4]))
    return None
