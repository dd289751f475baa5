import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamemanager.core.records.portrait import Crop, Portrait

CROPS = st.builds(Crop, st.floats(0, 1), st.floats(0, 1), st.floats(1, 8)).map(Crop.within_limits)
SIDES, SHIFTS = st.integers(1, 4096), st.floats(-5000, 5000)


def test_the_usual_crop_keeps_the_top_and_the_middle():
    assert Crop().square(300, 900) == (0, 0, 300)
    assert Crop().square(900, 300) == (300, 0, 300)
    assert Crop().zoomed(300, 900, 2).square(300, 900) == (75, 0, 150)
    assert Portrait("abc").text == "abc"


@given(CROPS)
def test_a_portrait_comes_back_from_its_text(crop):
    assert Portrait.parse(Portrait("abc", crop).text) == ("abc", crop)


@given(CROPS, SIDES, SIDES, SHIFTS, SHIFTS, st.floats(0, 20))
def test_the_square_never_leaves_the_picture(crop, width, height, right, lower, zoom):
    changed = crop.moved(width, height, right, lower).zoomed(width, height, zoom)
    left, top, side = changed.square(width, height)
    assert min(left, top) >= 0 and left + side <= width + 1e-6 and top + side <= height + 1e-6


@pytest.mark.parametrize("figures", ["", "1,2", "a,b,c", "nan,0,1", "0,0,inf", "0.5,-3,0"])
def test_a_senseless_crop_shows_the_usual_square(figures):
    assert Portrait.parse(f"abc#{figures}") == ("abc", Crop())
