import bz2
import io
import random
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from corpora import limits
from corpora.reading import bzip2, packing, pieces

CONTENT = "".join(f"{random.Random(n).random()}\n" for n in range(40_000)).encode()
PACKED = bz2.compress(CONTENT[:500_000], 1) + bz2.compress(b"") + bz2.compress(CONTENT[500_000:], 1)


def unpack(packed, start=0):
    return list(bzip2.blocks(io.BytesIO(packed), start))


def test_bzip2_is_entered_at_any_block(monkeypatch):
    blocks = unpack(PACKED)
    assert len(blocks) > 7
    assert b"".join(block for _, block in blocks) == CONTENT
    for number in (1, 5, 6):
        assert unpack(PACKED, blocks[number][0]) == blocks[number:]
        assert unpack(PACKED, blocks[number][0] + 1) == blocks[number + 1 :]
    monkeypatch.setattr(bzip2, "WINDOW_BYTES", 7)
    assert unpack(PACKED, blocks[-2][0] - 3) == blocks[-2:]


def test_a_mark_that_occurs_by_chance_inside_a_block_is_passed_over(monkeypatch):
    marks = bzip2._marks
    monkeypatch.setattr(bzip2, "_marks", lambda *a: iter(sorted([*marks(*a), (99_999, bzip2.BLOCK_MARK)])))
    assert b"".join(block for _, block in unpack(PACKED)) == CONTENT


def test_a_block_that_only_bzip2_itself_reads_is_not_refused():
    packed = bytearray(bz2.compress(CONTENT[:100]))
    # The flag of a "randomised" block, as early versions wrote them. It changes nothing in one so short.
    packed[14] |= 0x80
    assert unpack(packed) == [(4, CONTENT[:100])]


def test_damage_to_bzip2_never_loses_text_silently():
    places = [offset + 2 for offset, _ in unpack(PACKED)] + [70_000, len(PACKED) - 8]
    for place in places:
        with pytest.raises((OSError, EOFError)):
            unpack(PACKED[:place] + bytes([PACKED[place] ^ 0xFF]) + PACKED[place + 1 :])


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.lists(st.text("a<pge>", max_size=40), max_size=8), st.integers(1, 12), st.integers(1, 5))
def test_every_record_belongs_to_exactly_one_piece(monkeypatch, tmp_path, bodies, chunk, chunks_a_piece):
    monkeypatch.setattr(packing, "CHUNK_BYTES", chunk)
    monkeypatch.setattr(limits, "RECORD_BYTES", 30)
    content = ("head" + "".join(f"<page>{body}" for body in bodies)).encode()
    (tmp_path / "f").write_bytes(content)
    edges = [*range(0, len(content), chunk * chunks_a_piece), len(content)]
    found = [
        record.data
        for start, end in pairwise(edges)
        for record in pieces.records(pieces.Piece("f", "xml", {}, str(tmp_path / "f"), "plain", start, end))
    ]
    assert found == [b"<page>" + body if len(body) <= 24 else None for body in content.split(b"<page>")[1:]]
