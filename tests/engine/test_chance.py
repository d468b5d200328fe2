from collections import Counter

from hypothesis import given, strategies as st

from nj_spec.cards import cards_in
from nj_spec.engine import masks
from nj_spec.engine.chance import Pack, Stream, derive


def test_the_numbers_are_the_same_everywhere():
    stream = Stream(derive(2**62 - 1, 7))
    assert [stream.below(1000) for _ in range(5)] == [270, 784, 175, 486, 719]


def test_every_card_is_as_likely_in_every_hand():
    pack, seen, deals = Pack(52), Counter(), 4000
    for number in range(deals):
        pack.shuffle(derive(derive(1, number), 0))
        for seat in range(4):
            seen.update((seat, card) for card in cards_in(pack.draw(13)))
    chi_square = sum((count - deals / 4) ** 2 / (deals / 4) for count in seen.values())
    assert len(seen) == 4 * 52
    assert 105 < chi_square < 215  # 153 degrees of freedom, give or take three deviations


def test_hands_of_any_size_come_from_the_same_order_of_cards():
    one, other = Pack(52), Pack(52)
    one.shuffle(5)
    other.shuffle(5)
    assert one.draw(12) == other.draw(7) | other.draw(5)


@given(st.integers(1, 2**52 - 1))
def test_masks_agree_with_plain_python(cards):
    assert masks.count(cards) == cards.bit_count()
    assert masks.lowest(cards) == (cards & -cards).bit_length() - 1
