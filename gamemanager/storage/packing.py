"""Compresses records and undo steps, quickly enough not to hold up typing in a long note."""

import zlib
from collections.abc import Callable
from functools import lru_cache

LARGE, PIECE = 20_000, 1_000_000  # bytes


def pack(data: bytes) -> bytes:
    """Compresses data. Large data is packed a little less tightly, in a quarter of the time."""
    return zlib.compress(data, 1 if len(data) > LARGE else zlib.Z_DEFAULT_COMPRESSION)


def pack_in_pieces(data: bytes, between: Callable[[], None]) -> bytes:
    """Acts as `pack`, but calls the function often if the data is long."""
    if len(data) <= PIECE:
        return pack(data)
    packer, pieces = zlib.compressobj(1), []
    for start in range(0, len(data), PIECE):
        pieces.append(packer.compress(data[start : start + PIECE]))
        between()
    return b"".join((*pieces, packer.flush()))


def unpack(packed: bytes) -> bytes:
    """Decompresses data, and remembers the last few large records, which a page reads often."""
    return _unpack_large(packed) if len(packed) > LARGE else zlib.decompress(packed)


@lru_cache(maxsize=4)
def _unpack_large(packed: bytes) -> bytes:
    return zlib.decompress(packed)
