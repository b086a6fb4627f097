"""What the fuzzers have found, cut down to its cause."""

import pytest

from cardcore import bridge


@pytest.mark.parametrize("mark", "[{;")
def test_a_mark_after_an_escaped_quote_stays_in_its_cell_of_a_pbn_table(mark):
    board = bridge.Board(tags={"ScoreTable": "Name"}, tables={"ScoreTable": [[f'a"{mark}Site']]})
    (again,) = bridge.parse(bridge.dumps(board))
    assert (again.tables, again.comments) == ({"ScoreTable": [[f'"a\\"{mark}Site"']]}, [])
    assert bridge.dumps(again) == bridge.dumps(board)


def test_three_weak_hands_are_dealt_around_the_strong_one_that_they_imply():
    deals = bridge.deals(20, north="3 H43", east="3", south="1")
    assert {tuple(hand.hcp for hand in deal) for deal in deals} == {(3, 3, 1, 33)}
