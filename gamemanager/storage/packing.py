"""Compresses records and undo steps, quickly enough not to hold up typing in a long note."""

import zlib
from functools import lru_cache

LARGE = 20_000  # bytes


def pack(data: bytes) -> bytes:
    """Compresses data. Large data is packed a little less tightly, in a quarter of the time."""
    return zlib.compress(data, 1 if len(data) > LARGE else zlib.Z_DEFAULT_COMPRESSION)


def unpack(packed: bytes) -> bytes:
    """Decompresses data, and remembers the last few large records, which a page reads often."""
    return _unpack_large(packed) if len(packed) > LARGE else zlib.decompress(packed)


@lru_cache(maxsize=4)
def _unpack_large(packed: bytes) -> bytes:
    return zlib.decompress(packed)
