"""Reasons and reviews."""

import json
import pickle
import re
import statistics

import pytest

import cardcore as cc
from cardcore import _core, _reasons, bots, bridge, pictures, words
from cardcore._cli import main
from cardcore.words._reasons import _CLAUSES

HEARTS = cc.game("hearts", passing="none")
GAME_HAND = "N:AKQJ52.AK4.K2.83 T9.QJT.QJT9.QJT9 876.987.A876.K76 43.6532.543.A542"
RU = words.language("ru")


def reached(game, seed, moves):
    """A seeded deal, at the first choice after so many moves."""
    state = game.deal(seed)
    while not state.is_over and (len(state.history) < moves or len(state.legal_moves()) < 2):
        state.play(bots.Heuristic(1).choose(state.view(state.turn)))
    return state


def tricks_of(view, line):
    """Each seat's tricks at the end of a line, worked out without the engine."""
    seen = view.to_dict()
    plays = [(it["seat"], it["card"]) for trick in seen["tricks"] for it in trick["plays"]]
    plays += [(it["seat"], it["card"]) for it in seen["trick"]]
    plays += [(seat, str(move)) for seat, move in line if move.card]
    tricks = [[] for _ in range(4)]
    for start in range(0, len(plays), 4):
        trick = plays[start : start + 4]
        led = trick[0][1][1]
        powers = [
            (card[1] == seen["trump"], card[1] == led, "23456789TJQKA".index(card[0]))
            for _, card in trick
        ]
        tricks[trick[powers.index(max(powers))][0]].append([card for _, card in trick])
    return tricks


def count_hearts(view, zones, line):
    cards = [[card for trick in own for card in trick] for own in tricks_of(view, line)]
    points = [sum(card[1] == "H" for card in own) + 13 * ("QS" in own) for own in cards]
    shooter = points.index(26) if 26 in points else None
    scores = points if shooter is None else [26 - it for it in points]
    return {
        "queen": "QS" in cards[view.seat],
        "shoots": shooter == view.seat,
        "allows_moon": shooter not in (None, view.seat),
        "penalty": scores[view.seat],
        "value": statistics.mean(scores) - scores[view.seat],
    }


def count_joker(view, zones, line):
    state = view.game.deal(
        hands=[zones[f"hand {it}"] for it in range(4)], trump=view.trump, first=0
    )
    state.play_all(line)
    seen = state.view(None).to_dict()
    bid, taken = seen["bids"][view.seat], seen["tricks_taken"][view.seat]
    points = (10 * bid or 5) if bid == taken else taken if taken > bid else 10 * (taken - bid)
    return {"makes_bid": bid == taken, "points": points, "value": state.payoffs[view.seat]}


def count_durak(view, zones, line):
    stock = zones["stock"] + zones["turned"]
    state = view.game.deal(hands=[zones["hand 0"], zones["hand 1"]], stock=stock, first=0)
    taker, trumps = None, None
    for seat, move in line:
        state.play(move, seat)
        if taker is None and not state.zones["table"]:
            taker = [it.seat for it in state.history if it.move.kind == "take"]
        if trumps is None and not state.stock:
            trumps = sum(card.suit == view.trump for card in state.hands[view.seat])
    return {
        "picks_up": taker == [view.seat],
        "makes_take": taker == [1 - view.seat],
        "trumps": trumps,
        "loses": bool(state.hands[view.seat]),
        "value": bool(state.hands[1 - view.seat]) - bool(state.hands[view.seat]),
    }


def count_klondike(view, zones, line):
    def upwards(zone):
        return " ".join(map(str, reversed(zones[zone])))

    columns = [upwards(f"beneath {it}") + "|" + upwards(f"column {it}") for it in range(7)]
    state = view.game.deal(columns=columns, stock=zones["stock"])
    state.play_all(line)
    is_won = sum(len(cards) for name, cards in state.zones.items() if "foundation" in name) == 52
    return {"wins": is_won, "value": is_won}


def solved_by_dds(hands, contract, declarer, lead=None):
    from endplay.dds import analyse_play
    from endplay.types import Deal, Denom, Player

    deal = Deal(str(bridge.Deal(hands)))
    deal.trump = Denom.find(contract.strain)
    deal.first = Player((declarer + 1) % 4)
    return list(analyse_play(deal, [lead[1] + lead[0]] if lead else []))[-1]


def count_lead(view, zones, line):
    hands = [zones[f"hand {seat}"] for seat in range(4)]
    tricks = solved_by_dds(hands, bridge.Contract("4S"), 2, str(line[0][1]))
    return {
        "defeats": tricks < 10,
        "tricks": 13 - tricks,
        "value": -bridge.score("4S", tricks, False),
    }


def counted(view, moves, count, deals):
    """By move and measure, the mean over the very deals that a reason was measured in."""
    found = _core.compare(view, moves, deals, 0, True)
    means = {}
    for column, move in enumerate(found["moves"]):
        lines = [[(seat, view.game.move(id)) for seat, id in it[column]] for it in found["lines"]]
        assert {line[0] for line in lines} == {(view.seat, move)}
        counts = [
            count(view, zones, line) for zones, line in zip(found["zones"], lines, strict=True)
        ]
        means[move] = {name: statistics.fmean(it[name] for it in counts) for name in counts[0]}
        measured = {
            name: statistics.fmean(row[column] for row in rows)
            for name, rows in found["figures"].items()
        }
        assert measured == pytest.approx(means[move])
    return means


def durak_lead(seed):
    dealt = cc.game("durak").deal(seed)
    return cc.game("durak").deal(hands=dealt.hands, stock=dealt.stock, first=0)


def klondike_start():
    columns = ["|KS", "2D|QH", "3D 4D|JS", "KD 5D|QD", "AD 6D|KC", "7D|TH", "8D|QS"]
    named = " ".join(columns).replace("|", " ").split()
    rest = [it for it in cc.game("klondike").deck.shuffled(1) if str(it) not in named]
    return cc.game("klondike").deal(columns=columns, stock=rest)


@pytest.mark.parametrize(
    ("state", "count", "deals"),
    [
        *((reached(HEARTS, seed, 9 + 5 * seed), count_hearts, 60) for seed in range(5)),
        *((cc.game("joker", cards=4).deal(seed), count_joker, 60) for seed in range(3)),
        *((durak_lead(seed), count_durak, 60) for seed in range(3)),
        (klondike_start(), count_klondike, 6),
        (cc.game("bridge").deal(seed=3, contract="4S", declarer="S"), count_lead, 2),
    ],
)
def test_every_number_in_a_reason_is_counted_again(state, count, deals, monkeypatch):
    monkeypatch.setattr(_reasons, "usual_deals", lambda view: deals)
    view = state.view(state.turn)
    moves = view.legal_moves()[::2] if view.game.id == "bridge" else view.legal_moves()
    means = counted(view, moves, count, deals)
    for entry in bots.Expert(200, seed=1).analyse(view, among=moves).moves:
        reason = entry.reason
        own, other = means[entry.move], means[reason.other]
        if reason.kind in ("better", "worse"):
            expected = [(own["value"] - other["value"]) * (1 if reason.kind == "better" else -1)]
        else:
            expected = [] if reason.kind == "level" else [own[reason.kind], other[reason.kind]]
        figures = [it for it in (reason.figure, reason.other_figure) if it is not None]
        assert (figures, reason.deals) == (pytest.approx(expected), deals)
        for language in map(words.language, words.languages()):
            text = language.advice(entry).replace(language.text(reason.other), "")
            shown = re.findall(r"(-?\d+)(?:[.,](\d+))?(%?)", text)
            assert len(shown) == len(expected)
            for (whole, decimals, percent), figure in zip(shown, expected, strict=True):
                gap = float(f"{whole}.{decimals}") - figure * (100 if percent else 1)
                assert abs(gap) <= 0.5001 * 10 ** -len(decimals)


def test_the_score_that_a_call_should_bring_is_near_the_double_dummy_one():
    state = cc.game("bridge").deal(hands=bridge.Deal(GAME_HAND), dealer="N")
    state.play_all(["1S", "pass", "2S", "pass"])
    found = _core.compare(state.view(0), ["4S", "7S"], 12, 0, True)
    for column in range(2):
        scores = []
        for zones, lines in zip(found["zones"], found["lines"], strict=True):
            ahead = state.copy()
            ahead.play_all(lines[column])
            board = bridge.Board.from_state(ahead)
            hands = [zones[f"hand {seat}"] for seat in range(4)]
            tricks = solved_by_dds(hands, board.contract, "NESW".index(board.declarer))
            scores.append(bridge.score(board.contract, tricks, False))
        gaps = [
            row[column] - it for row, it in zip(found["figures"]["estimate"], scores, strict=True)
        ]
        assert abs(statistics.mean(gaps)) < 100


def test_a_reason_points_to_the_queen():
    reasons = set()
    for seed in range(12):
        state = reached(HEARTS, seed, 5)
        analysis = bots.Expert(300, seed=1).analyse(state.view(state.turn))
        reasons |= {str(entry.reason) for entry in analysis.moves}
    pattern = r"takes the queen of spades in \d+% of deals, against \d+% for \w+[♣♦♥♠]"
    assert any(re.fullmatch(pattern, reason) for reason in reasons)


def test_a_proof_is_told_as_one_and_agrees_with_solve():
    state = cc.game("durak").deal(hands=["AH 6C", "7C 8C"], trump="S", first=0)
    best, other = bots.Expert(seed=1).analyse(state.view(0)).moves
    assert str(best.reason) == "wins by force, while 6♣ loses by force"
    assert RU.advice(other) == "проигрывает при точной игре, а ход «Т♥» наверняка выигрывает"
    for entry in (best, other):
        after = state.copy()
        after.play(entry.move)
        assert cc.solve(after).value * (1 if after.turn == 0 else -1) == entry.reason.figure


def test_both_languages_have_every_kind_of_reason():
    english, russian = _CLAUSES.values()
    assert english.measures.keys() == {*_reasons.SHARES, *_reasons.MEANS, "exact"}
    for table in ("measures", "proofs", "others"):
        assert getattr(english, table).keys() == getattr(russian, table).keys()


@pytest.mark.rotated
@pytest.mark.parametrize("name", [it.id for it in cc.games()])
def test_every_game_gives_reasons_that_a_twin_world_shares(name, monkeypatch):
    monkeypatch.setattr(_reasons, "usual_deals", lambda view: 3)
    state = reached(cc.game(name), 1, 6)
    if not state.is_over:
        view = state.view(state.turn)
        twins = (view, view.sample(seed=1).view(view.seat))
        among = view.legal_moves()[:3]
        one, other = (bots.level(2, 1).analyse(it, among=among).moves for it in twins)
        assert [it.reason for it in one] == [it.reason for it in other]
        assert all(str(it.reason) and not re.search("[a-z]{2}", RU.advice(it)) for it in one)


def blundered():
    """Seat 1 covers the first seven with the trump ace, though he has the eight."""
    hands = ["7C 9D TD 6H JH QH", "8C 6D 7H TH KS AS"]
    rest = [it for it in cc.game("durak").deck if str(it) not in " ".join(hands) + " 6S"]
    for seed in (1, 2):
        state = cc.game("durak").deal(
            hands=hands, stock=[*cc.Deck(rest).shuffled(seed), "6S"], first=0
        )
        state.play_all(["7C", "pass", "AS/7C"])
        yield state


def test_a_review_names_the_blunder_whatever_the_hidden_cards():
    review, twin = (cc.review(state, seat=1) for state in blundered())
    [mistake] = review.mistakes
    assert (mistake.index, str(mistake.played), str(mistake.best)) == (2, "AS/7C", "8C/7C")
    assert mistake.loss > 0.05
    assert review == twin == pickle.loads(pickle.dumps(review))
    assert "A♠/7♣ costs 0." in str(review)
    assert str(mistake.reason) in str(review)
    assert all(str(mistake.reason) in draw(review) for draw in (pictures.svg, pictures.html))
    assert not re.search("[a-z]", "".join(RU.review(review)))


def test_a_review_of_a_match_counts_through_its_history():
    match = cc.match("joker", seed=4, schedule=[2, 2, 2])
    match.state.concede(1)
    while not match.is_over:
        view = match.view(match.turn)
        ranked = bots.Expert(300, seed=1).analyse(view).moves
        match.play(ranked[-1 if view.seat == 2 else 0].move)
    review = cc.review(match, seat=2)
    assert {it.deal for it in review.mistakes} == {2, 3}
    assert all(match.history[it.index] == (2, it.played) for it in review.mistakes)
    assert [it.loss for it in review.mistakes] == sorted(
        (it.loss for it in review.mistakes), reverse=True
    )


def test_experts_own_play_is_not_blamed():
    state = HEARTS.deal(seed=11)
    state.run(bots.Expert(3000, seed=5))
    reviews = [cc.review(state, seat) for seat in (0, 1)]
    assert sum(len(it.mistakes) for it in reviews) <= 1 < min(it.choices for it in reviews)


def test_the_command_reviews_a_saved_game(tmp_path, capsys):
    path = str(tmp_path / "deal.json")
    cc.save(next(blundered()), path)
    assert main(["review", path, "--seat", "1", "--json", "--picture", f"{path}.html"]) == 0
    assert json.loads(capsys.readouterr().out)["mistakes"][0]["best"] == "8C/7C"
    assert "8♣/7♣" in (tmp_path / "deal.json.html").read_text(encoding="utf-8")
    assert main(["review", path, "--seat", "1", "--lang", "ru"]) == 0
    assert "лучше «8♣/7♣»" in capsys.readouterr().out
    assert main(["review", path, "--seat", "5"]) == 2
