"""Seeds and move ids are stored by users, so what they give never changes."""

import subprocess
import sys

import pytest

import cardcore as cc
from tables import texts

MASK = 2**64 - 1


def words(seed):
    """The generator as docs/saving.md gives it."""
    z = (seed + 0x9E3779B97F4A7C15) & MASK
    z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & MASK
    z = ((z ^ z >> 27) * 0x94D049BB133111EB) & MASK
    state = z ^ z >> 31
    while True:
        state = (state + 0x2D358DCCAA6C78A5) & MASK
        wide = state * (state ^ 0x8BB84B93962EACC9)
        yield wide >> 64 ^ wide & MASK


def documented_shuffle(cards, seed):
    cards, source, left = list(cards), words(seed), len(cards)
    while left > 1:
        rest = next(source)
        for _ in range(4 if left >= 4 else 1):
            place, rest = divmod(rest * left, 2**64)
            left -= 1
            cards[left], cards[place] = cards[place], cards[left]
    return cards


@pytest.mark.parametrize("seed", [0, 1, 7, 2**63, MASK])
@pytest.mark.parametrize("size", [24, 36, 52, 54])
def test_the_shuffle_is_the_documented_one(size, seed):
    assert list(cc.Deck(size).shuffled(seed)) == documented_shuffle(cc.Deck(size), seed)


def test_golden_deals():
    assert (
        str(cc.Deck(24).shuffled(seed=1))
        == "TC QH KD JC AC AH KS TS 9D KH QC 9S 9C 9H TD JH KC QD AS TH AD QS JS JD"
    )
    durak = cc.game("durak").deal(seed=7)
    assert [" ".join(texts(cards)) for cards in (*durak.hands, durak.stock[:3])] == [
        "6C 7C KC KD 8S AH",
        "JC 6D 8D 9D 7S JH",
        "AC TD 9C",
    ]
    assert (
        " ".join(texts(cc.game("hearts").deal(seed=7, dealer=1).hands[0]))
        == "4C 6C 9C KC KD AD 5H 6H 8H AH 2S 6S AS"
    )


def test_golden_deals_that_bury_an_ace_or_are_dealt_again():
    game = cc.game("durak", players=4, redeal=True)
    assert " ".join(str(game.deal(seed).stock[-1]) for seed in range(30)) == (
        "9D KD 8D QD 6C 8S 8S JS JH 7D 7H QS 7D JS QS 6D QC 9D 7C 8H TC KD 7D 8S 8D 7D TC 9C 8H TS"
    )


def test_golden_move_ids():
    durak, hearts = cc.game("durak"), cc.game("hearts")
    names = ["6C", "AS", "take", "pass", "transfer 6C", "show 6C", "7C/6C", "KS/AS"]
    assert [durak.move(name).id for name in names] == [0, 35, 36, 37, 38, 74, 110, 1369]
    assert [cc.game("durak", deck=size).num_moves for size in (24, 36, 52)] == [626, 1370, 2810]
    assert [hearts.move(name).id for name in ("2C", "AC", "2D", "AS")] == [0, 12, 13, 51]


def test_two_processes_deal_alike_and_keep_their_options():
    script = "import cardcore as cc; print(cc.game('durak', players=3, cap=4).deal(5).to_json())"
    other = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert other.stdout.strip() == cc.game("durak", players=3, cap=4).deal(5).to_json()
    assert cc.from_json(other.stdout).game.options["cap"] == 4


def test_unseeded_deals_differ():
    assert len({cc.game("hearts").deal().to_json() for _ in range(50)}) == 50
