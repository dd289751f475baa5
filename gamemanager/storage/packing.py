"""Compresses records and undo steps, quickly enough not to hold up typing in a long note."""

import zlib
from collections.abc import Iterable
from functools import lru_cache

from isal import isal_zlib

LARGE = 20_000  # bytes


def pack(data: bytes) -> bytes:
    """Compresses data in zlib's format. ISA-L is five times as quick, and nearly as tight."""
    return isal_zlib.compress(data)


def pack_pieces(pieces: Iterable[bytes]) -> bytes:
    """Compresses the pieces as one, without holding all of them at once."""
    packer = isal_zlib.compressobj()
    return b"".join([*map(packer.compress, pieces), packer.flush()])


def unpack(packed: bytes) -> bytes:
    """Decompresses data, and remembers the last few large records, which a page reads often."""
    return _unpack_large(packed) if len(packed) > LARGE else zlib.decompress(packed)


@lru_cache(maxsize=4)
def _unpack_large(packed: bytes) -> bytes:
    return zlib.decompress(packed)
