from itertools import combinations

from hypothesis import assume, given
from hypothesis import strategies as st

from deckmaker import DeckmakerError
from deckmaker.cards.shapes import CardShape
from deckmaker.sheets.imposition import Spacing, impose
from deckmaker.units import Size

sides = st.floats(40, 140)


@given(sides, sides, st.floats(150, 300), st.floats(200, 420), st.floats(0, 6), st.floats(0, 15))
def test_slots_lie_apart_inside_the_margins_and_waste_no_row(
    width, height, paper_width, paper_height, spacing, margin
):
    try:
        shape = CardShape("rectangle", Size(width, height))
        grid = impose(shape, Size(paper_width, paper_height), Spacing(spacing, margin))
    except DeckmakerError:
        assume(False)
    assert sorted(grid.page) == sorted((paper_width, paper_height))
    for x, y in grid.slots:
        room = {
            "left": x - width / 2,
            "right": grid.page.width - x - width / 2,
            "top": y - height / 2,
            "bottom": grid.page.height - y - height / 2,
        }
        assert min(room.values()) >= margin - 1e-6
        assert room[grid.caption] >= 9.6
    for (x, y), (u, v) in combinations(grid.slots, 2):
        assert max(abs(x - u) - width, abs(y - v) - height) >= spacing - 1e-6
    generous = 2 * max(margin, 10.3) - spacing
    for across, down in (paper_width, paper_height), (paper_height, paper_width):
        plain = (across - generous) // (width + spacing) * ((down - generous) // (height + spacing))
        assert len(grid.slots) >= plain
