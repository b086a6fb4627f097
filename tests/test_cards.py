import collections
import copy
import pickle

import pytest

import cardcore as cc
from tables import texts

SPELLINGS = {
    "AS": ["as", "SA", "A♠", "♠A", "A♠️", "♠️A", "A♤", "🂡", "Ace of Spades", "Тп", "Т♠", "туз пик"],
    "TH": ["10h", "Th", "H10", "10♥", "♥️10", "🂺", "ten of hearts", "10ч", "десятка червей"],
    "QS": ["queen of spades", "Д♠", "Дп", "дп", "дама пик", "пиковая дама", "🂭", " q  spades "],
    "TS": ["T♠", "Tп"],
    "AC": ["Тт", "Тк", "🃑", "АС", "туз треф"],
    "KC": ["Кт", "король крестей", "🃞"],
    "JD": ["DJ", "Вб", "валет бубен", "🃋"],
    "7H": ["семёрка червей", "7 ♥"],
    "BJ": ["bj", "🃏", "Black Joker", "чёрный джокер"],
    "RJ": ["rj", "🂿", "red joker"],
}


@pytest.mark.parametrize(("card", "spellings"), SPELLINGS.items(), ids=SPELLINGS)
def test_a_card_is_read_as_people_type_it(card, spellings):
    assert texts(map(cc.Card, spellings)) == [card] * len(spellings)
    assert texts(cc.cards(" ".join(spellings))) == [card] * len(spellings)


def test_lists_keep_their_order_whatever_the_separator():
    assert texts(cc.cards("AS, 10h;Д♠\n\tqueen of hearts\u00a02c,")) == [
        "AS",
        "TH",
        "QS",
        "QH",
        "2C",
    ]
    assert cc.cards(["AS KS", cc.Card("2C")]) == cc.cards("AS KS 2C")
    assert cc.cards("") == ()


@pytest.mark.parametrize(
    "text",
    ["", "A", "1S", "11S", "AX", "ASS", "AS KS", "queen of", "🂬", "\ud800", "AS" * 9999, 5],
    ids=lambda text: ascii(text)[:20],
)
def test_what_is_not_one_card_is_refused(text):
    with pytest.raises(cc.ParseError) as error:
        cc.Card(text)
    assert len(str(error.value)) < 200


def test_cards_are_values():
    ace = cc.Card("AS")
    assert (ace.rank, ace.suit, repr(ace)) == (cc.Rank.ACE, cc.Suit.SPADES, "Card('AS')")
    assert f"{ace.rank}{ace.suit}" == "AS"
    assert (cc.Card("RJ").rank, cc.Card("RJ").suit) == (cc.Rank.JOKER, None)
    assert texts(sorted(cc.cards("RJ AS 2S AC TC"))) == ["TC", "AC", "2S", "AS", "RJ"]
    assert cc.Card("as") is ace is pickle.loads(pickle.dumps(ace)) is copy.deepcopy(ace)
    assert len(set(cc.Deck(54))) == 54
    with pytest.raises(AttributeError):
        ace.rank = cc.Rank.TWO


@pytest.mark.parametrize(("size", "lowest"), [(24, 9), (32, 7), (36, 6), (52, 2), (54, 2)])
def test_standard_decks(size, lowest):
    deck = cc.Deck(size)
    assert (len(set(deck)), min(card.rank for card in deck)) == (size, lowest)


def test_cutting_and_dealing():
    deck = cc.Deck("2C 3C 4C 5C 6C")
    hands = deck.cut(1).deal(players=2, each=2)
    assert hands == (cc.cards("3C 5C"), cc.cards("4C 6C"))
    assert hands.stock == cc.Deck("2C")
    assert str(deck) == "2C 3C 4C 5C 6C"
    assert pickle.loads(pickle.dumps(hands)).stock == hands.stock
    with pytest.raises(cc.OptionError, match="take 6 cards"):
        deck.deal(players=2, each=3)


@pytest.mark.parametrize("seeded", [True, False])
def test_a_shuffle_puts_each_card_anywhere(seeded):
    deck = cc.Deck(24)
    places = collections.Counter()
    for seed in range(2400):
        places.update(enumerate(deck.shuffled(seed if seeded else None)))
    # The mean is 552 and the deviation 34, so a fair shuffle fails under once in a billion runs.
    assert len(places) == 24 * 24
    assert sum((count - 100) ** 2 / 100 for count in places.values()) < 800
