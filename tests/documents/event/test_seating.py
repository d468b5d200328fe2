"""Tables, points, and who meets whom."""

import pytest

from nj_spec.documents.event.rotation import repeats, rotation
from nj_spec.documents.event.seating import points, split

from support import spaced


@pytest.mark.parametrize(
    ("people", "sizes", "tables"),
    [
        (23, range(3, 9), [5, 5, 5, 4, 4]),
        (7, range(3, 9), [4, 3]),
        (23, [3, 7], [7, 7, 3, 3, 3]),
        (6, [2], [2, 2, 2]),
    ],
)
def test_a_crowd_is_split_into_tables_that_the_variant_allows(people, sizes, tables):
    assert split(people, sizes) == tables


def test_a_crowd_that_cannot_be_seated_is_told_what_would_work(cli):
    assert "It would work for 20 or 24." in spaced(cli("render", "players=4", "--people", 23).err)
    assert cli("render", "dujardin", "--people", 10**9).status


@pytest.mark.parametrize("size", range(2, 13))
def test_every_table_size_has_the_same_best_worst_and_mean(size):
    scores = [points(place, size) for place in range(1, size + 1)]
    assert (scores[0], scores[-1], sum(scores)) == (60, 0, 30 * size)
    assert scores == sorted(set(scores), reverse=True)


def test_every_meeting_after_the_first_is_a_repeat():
    assert repeats([[[0, 1, 2], [3, 4]], [[2, 1, 3], [0, 4]], [[1, 2, 4], [3, 0]]]) == 2


@pytest.mark.parametrize(
    ("tables", "games", "fewest"),
    [
        ([4] * 4, 5, 0),  # everyone meets everyone, once
        ([3] * 3, 4, 0),
        ([2] * 6, 11, 0),
        ([5, 5, 5, 4, 4], 4, 0),
        ([5] * 88 + [4] * 90, 12, 0),
        ([4, 4], 2, 4),  # a table takes at best two from each of the first game's
        ([5], 3, 20),
    ],
)
def test_everyone_has_one_seat_a_game_and_repeats_are_the_fewest_possible(tables, games, fewest):
    plan = rotation(tables, games)
    everyone = list(range(sum(tables)))
    assert [player for table in plan[0] for player in table] == everyone
    assert [list(map(len, seating)) for seating in plan] == [tables] * games
    assert all(sorted(player for table in each for player in table) == everyone for each in plan)
    assert repeats(plan) == fewest


def test_the_same_crowd_gets_the_same_seats():
    assert rotation([5, 5, 4], 3) == rotation([5, 5, 4], 3)
