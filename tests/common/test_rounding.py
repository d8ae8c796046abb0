from fractions import Fraction
from math import floor

from hypothesis import example, given
from hypothesis import strategies as st

from common import rounding


@given(st.integers(0, 2000), st.integers(1, 2000))
@example(5, 8)
@example(29, 200)
@example(23, 40)
def test_a_share_is_rounded_as_at_school(part, whole):
    assert rounding.percent(part / whole) == floor(Fraction(100 * part, whole) + Fraction(1, 2))
