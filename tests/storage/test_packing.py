import zlib
from random import Random

import pytest

from gamemanager.storage.packing import pack, pack_pieces, unpack


def samples(seed):
    chance = Random(seed)
    words = [chance.randbytes(chance.randrange(1, 12)) for _ in range(200)]
    for size in (0, 1, 7, 300, 3000, 32_768, 65_536, 400_000):
        yield chance.randbytes(size)
        yield b"".join(chance.choices(words, k=size // 6))
        yield bytes([seed]) * size


@pytest.mark.parametrize("seed", range(3))
def test_what_is_packed_is_read_back_by_plain_zlib(seed):
    chance = Random(seed)
    for data in samples(seed):
        cuts = sorted(chance.randint(0, len(data)) for _ in range(5))
        pieces = [data[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
        for packed in (pack(data), pack_pieces(pieces)):
            assert zlib.decompress(packed) == unpack(packed) == data
