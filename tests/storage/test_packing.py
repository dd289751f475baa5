from random import Random

import pytest

from gamemanager.storage.packing import PIECE, pack_in_pieces, unpack


@pytest.mark.parametrize(("size", "pauses"), [(0, 0), (PIECE, 0), (PIECE + 1, 2), (3 * PIECE, 3)])
def test_data_packed_in_pieces_comes_back_whole(size, pauses):
    data, calls = Random(size).randbytes(size), []
    assert unpack(pack_in_pieces(data, lambda: calls.append(1))) == data
    assert len(calls) == pauses
