"""Compression for records and their undo history, which must not hold up typing in a long note."""

import zlib
from functools import lru_cache

LARGE = 20_000  # bytes


def pack(data: bytes) -> bytes:
    """Large data is packed a little less tightly, in a quarter of the time."""
    return zlib.compress(data, 1 if len(data) > LARGE else zlib.Z_DEFAULT_COMPRESSION)


def unpack(packed: bytes) -> bytes:
    """The last few large records are remembered, since a page reads its record many times."""
    return _unpack_large(packed) if len(packed) > LARGE else zlib.decompress(packed)


@lru_cache(maxsize=4)
def _unpack_large(packed: bytes) -> bytes:
    return zlib.decompress(packed)
