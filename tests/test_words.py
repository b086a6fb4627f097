"""Whatever a game can say has words in every language, and they are sound."""

import pickle
import random
import re
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

import cardcore as cc
from cardcore import schema, words
from cardcore._cli.phrases import phrases
from cardcore.words import _english, _russian
from tables import EVERY_GAME, EVERY_INFO, every_game, play_one, positions

ROOT = Path(__file__).parent.parent
RUST = "\n".join(path.read_text("utf-8") for path in ROOT.glob("rust/*/src/**/*.rs"))
ENGLISH, RUSSIAN = words.language("en"), words.language("ru")
NAMES = ["Аня", "Борис", "Вера", "Глеб"]

both = pytest.mark.parametrize("language", [ENGLISH, RUSSIAN], ids=lambda it: it.code)


def is_russian(text):
    return not re.search(r"[A-Za-z{}<|]|>(?![0-9д])", text)


def in_pages(pattern):
    passages = (found for info in EVERY_INFO for found in re.findall(pattern, info.rules))
    return {code for passage in passages for code in re.findall(r"`([a-z_ ]+)`", passage)}


def phrases_in_rust():
    """The key of each `refusal!` and `phrase!`, with the names of its arguments."""
    code = re.sub("//.*", "", RUST)
    for start in re.finditer(r'\b(refusal|phrase)!\(\s*"([\w.]+)"', code):
        rest = code[start.end() :][:400]
        while (flatter := re.sub(r"\([^()]*\)", "", rest)) != rest:
            rest = flatter
        yield start[1], start[2], set(re.findall(r",\s*(\w+)", rest.partition(")")[0]))


def blanks(template):
    return {name: forms for _, name, forms, _ in Formatter().parse(template) if name}


@both
def test_every_phrase_in_rust_has_a_template_with_its_arguments_and_none_is_unused(language):
    templates = language._book.refusals.templates
    used = list(phrases_in_rust())
    assert [(key, names) for _, key, names in used if blanks(templates[key]).keys() != names] == []
    reasons = {key.partition(".")[0] for macro, key, _ in used if macro == "refusal"}
    assert templates.keys() == {key for _, key, _ in used} | reasons | {"illegal"}
    assert in_pages(r"(?s)`IllegalMove.reason` is (.*?)\.") <= reasons
    assert [reason for reason in reasons if language.reason(reason) != templates[reason]] == []


@both
def test_every_template_can_be_filled_with_any_count(language):
    catalog = language._book.refusals
    for key, template in catalog.templates.items():
        for count in (1, 2, 5):
            told = catalog.tell(dict.fromkeys(blanks(template), 3) | {"key": key, "count": count})
            assert language is ENGLISH or is_russian(told)


@pytest.mark.parametrize("info", EVERY_INFO, ids=lambda info: info.id)
def test_a_games_refusals_are_detailed_in_russian_with_no_english_left(info):
    game = cc.game(info.id)
    state = game.deal(1)
    rng = random.Random(1)
    while not state.is_over and len(state.history) < 30:
        for move in rng.choices(range(game.num_moves), k=5):
            assert is_russian(RUSSIAN.why_not(state, move, detailed=True) or "")
        play_one(state, rng)


def test_a_refusal_keeps_its_details_through_a_list_of_moves_and_a_pickle():
    table = cc.game("hearts", passing="none").track(0, "2C 3C 4C AC 2D 3D 4D 2H 3H 4H 2S 3S 4S")
    with pytest.raises(cc.IllegalMove) as caught:
        table.play_all(["2C", "9S", "5C", "6C", "7C", "AC", "8C"])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (str(error), error.reason) == (str(caught.value), "contradiction")
    assert RUSSIAN.reason(error, detailed=True) == (
        "Ход № 7 невозможен, поэтому не сделан ни один. У игрока 1 не может быть 8♣:"
        " ход 9♠ показал, что у игрока 1 не было треф (запись 2)."
    )
    assert RUSSIAN.reason(error) == RUSSIAN.reason("contradiction", detailed=True)


def test_what_was_typed_is_quoted_as_it_was():
    told = RUSSIAN.why_not(cc.game("hearts").deal(1), "QS pass {0}", detailed=True)
    assert told == "Не удалось прочитать 'QS pass {0}' как ход. Напишите <карта>."


@both
def test_every_phase_ending_and_zone_has_words(language):
    bodies = re.findall(r"(?s)fn phase\(&self, \w+: &\w+\) -> &'static str \{(.*?)\n    \}", RUST)
    phases = {name for body in bodies for name in re.findall(r'"([a-z ]+)"', body)}
    phases |= in_pages(r"(?s)Phases are\s(.*?)\.")
    assert len(phases) > 25
    assert phases - language._book.phases.keys() == set()
    assert set(cc._core.endings()) <= set(get_args(schema.Ending)) == set(language._book.endings)
    assert set(get_args(schema.ZoneKind)) <= language._book.zones.keys()


@both
def test_every_kind_of_event_has_a_sentence_whoever_owns_the_zones(language):
    causes = re.search(r"(?s)impl Cause \{.*?\n\}", RUST)[0]
    kinds = set(re.findall(r'"([a-z ]+)"', causes))
    others = {"move", "show", "trump", "out", "end", "concede", "concede match", "claim"}
    assert kinds | others == set(get_args(schema.EventKind))
    for kind in kinds:
        assert any(key.startswith(kind) for key in language._book.events)
        for source, target in [("stock", "table"), ("hand 0", "table"), ("stock", "hand 1")]:
            seat = 0 if source == "hand 0" else 1 if target == "hand 1" else None
            event = cc.Event(0, kind, seat, None, (), 2, source, target, None, None)
            assert language.event(event, NAMES).endswith(".")


@pytest.mark.parametrize("info", EVERY_INFO, ids=lambda info: info.id)
def test_every_move_of_a_game_has_a_label_a_sentence_and_a_text_that_reads_back(info):
    game = cc.game(info.id)
    assert is_russian(RUSSIAN.title(info))
    assert ENGLISH.title(game) == game.title
    every = [game.move(number) for number in range(game.num_moves)]
    forms = {(move.kind, re.sub(r"[\dTJQKA]+[CDHS]?", "", str(move))): move for move in every}
    for move in [*forms.values(), *random.Random(1).choices(every, k=40)]:
        event = cc.Event(0, "move", 0, move, (), 0, None, None, None, None)
        for language in (ENGLISH, RUSSIAN):
            assert move.kind in language._book.moves
            assert language.event(event, you=0) != language.event(event)
            assert str(game.move(language.text(move))) == str(move)
        assert is_russian(f"{RUSSIAN.move(move)} {RUSSIAN.event(event)}")


@pytest.mark.parametrize("info", EVERY_INFO, ids=lambda info: info.id)
def test_whole_deals_are_told_in_russian_with_no_english_left(info, sized):
    games = [game for game in EVERY_GAME if game.id == info.id]
    for seed, game in enumerate(sized((games[0], games[-1]), games)):
        state, rng = game.deal(seed), random.Random(seed)
        while not state.is_over and len(state.history) < 120:
            play_one(state, rng)
        seen, events = state.view(0).to_dict(), state.events(0)
        # An arrow between two zones stands in for a sentence that is missing.
        assert [line for line in RUSSIAN.story(events) if "→" in line] == []
        told = [*RUSSIAN.story(events, you=0), *map(RUSSIAN.event, events[-60:])]
        told += [RUSSIAN.zone(zone["name"]) for zone in seen["zones"]]
        told += [RUSSIAN.term(key) for key in seen.keys() & schema.ViewDict.__optional_keys__]
        assert [text for text in told + RUSSIAN.conditions(game) if not is_russian(text)] == []
    sheet = cc.match(info.id, seed=1).sheet
    assert all(is_russian(RUSSIAN.term(key)) for key in (*sheet.headings, *sheet.columns))


def test_the_languages_have_the_same_entries_with_the_same_blanks():
    for part in ("moves", "events", "zones", "phases", "endings", "results", "tracking"):
        assert getattr(ENGLISH._book, part).keys() == getattr(RUSSIAN._book, part).keys()
    for info in EVERY_INFO:
        english, russian = ENGLISH._words_of(info), RUSSIAN._words_of(info)
        assert english.conditions.keys() == russian.conditions.keys()
        assert english.results.keys() == russian.results.keys()
        assert len(english.seats) == len(russian.seats)
    counts = [
        {key: text.count("{}") for key, text in phrases(code).items()} for code in ("en", "ru")
    ]
    assert counts[0] == counts[1]


@both
def test_no_game_changes_the_words_of_another(language):
    shared = {"en": _english.ENGLISH, "ru": _russian.RUSSIAN}[language.code]
    for words_given in (shared, *map(language._words_of, EVERY_INFO)):
        for part in ("moves", "events", "typed", "phases", "terms"):
            assert getattr(words_given, part).items() <= getattr(language._book, part).items()


@both
def test_every_cards_names_read_back(language):
    for card in cc.Deck(54):
        assert cc.Card(language.card(card)) == cc.Card(language.short(card)) == card


def test_names_of_cards():
    assert (ENGLISH.card("QS"), ENGLISH.short("TH")) == ("queen of spades", "10♥")
    assert (RUSSIAN.card("7D"), RUSSIAN.cards(["AH", "JC"])) == ("семёрка бубен", "Т♥ В♣")


@pytest.mark.parametrize(
    ("count", "drawn", "discarded"),
    [
        (1, "1 карту", "1 карта"),
        (2, "2 карты", "2 карты"),
        (5, "5 карт", "5 карт"),
        (11, "11 карт", "11 карт"),
        (14, "14 карт", "14 карт"),
        (21, "21 карту", "21 карта"),
        (104, "104 карты", "104 карты"),
    ],
)
def test_russian_numbers_govern_their_nouns(count, drawn, discarded):
    draw = cc.Event(0, "draw", 0, None, (), count, "stock", "hand 0", None, None)
    assert RUSSIAN.event(draw, NAMES) == f"Аня добирает {drawn}."
    discard = cc.Event(0, "discard", None, None, (), count, "table", "discard", None, None)
    assert RUSSIAN.event(discard) == f"В сброс: {discarded}."


def test_a_bout_is_told_once_and_to_the_listener():
    state = cc.game("durak").deal(hands=["7C 9H", "9C AS"], stock="6H 8D 6D", first=0)
    clock = state.view(0).clock
    state.play_all(["7C", "pass", "9C", "pass"])
    news = state.events(0, since=clock)
    assert ENGLISH.story(news, ["Ann", "bob {x}"], you=0) == [
        "You attack with 7♣.",
        "You pass.",
        "bob {x} covers 7♣ with 9♣.",
        "You pass.",
        "Discarded: 7♣ 9♣.",
        "You draw 8♦ 6♥.",
        "You draw 6♦.",
    ]
    assert RUSSIAN.story(news, you=0)[:3] == [
        "Вы ходите с 7♣.",
        "Вы пасуете.",
        "Игрок 1 бьёт 7♣ картой 9♣.",
    ]


def bout(*moves):
    hands = ["7C 7D 7H AS", "9C 9D 6H 7S"]
    state = cc.game("durak", show_trump=True).deal(hands=hands, stock="", trump="S", first=0)
    state.play_all(moves)
    return state


@pytest.mark.parametrize(
    ("before", "move", "label", "sentence"),
    [
        ([], "7C", "Пойти с 7♣", "Аня ходит с 7♣."),
        (["7C"], "7D", "Пойти с 7♦", "Аня ходит с 7♦."),
        (["7C"], "pass", "Пас", "Аня пасует."),
        (["7C", "pass"], "show 7S", "Перевести, показав 7♠", "Борис переводит, показав 7♠."),
        (["7C", "pass", "show 7S"], "7S", "Пойти с 7♠", "Борис ходит с 7♠."),
        (["7C", "pass", "9C"], "7D", "Подкинуть 7♦", "Аня подкидывает 7♦."),
        (["7C", "pass", "9C"], "pass", "Бито", "Аня говорит: «Бито»."),
        (["7C", "pass", "9C", "7D"], "7H", "Подкинуть 7♥", "Аня подкидывает 7♥."),
        (["7C", "pass", "9C", "7D"], "pass", "Пас", "Аня пасует."),
        (["7C", "pass", "take"], "7D", "Подкинуть 7♦", "Аня подкидывает 7♦."),
        (["7C", "pass", "take"], "pass", "Пас", "Аня пасует."),
        (["7C", "pass", "9C", "pass"], "6H", "Пойти с 6♥", "Борис ходит с 6♥."),
    ],
)
def test_a_move_of_durak_is_named_for_its_position(before, move, label, sentence):
    state = bout(*before)
    view = state.view(state.turn)
    seen = view.to_dict()
    [legal] = (it for it in seen["legal_moves"] if it["text"] == move)
    assert RUSSIAN.move(legal, view=seen) == RUSSIAN.move(state.game.move(move), view=view) == label
    state.play(RUSSIAN.text(legal, seen))
    assert str(state.history[-1].move) == move
    for table in (state, state.view(0)):
        assert RUSSIAN.story(state.events(0, view.clock), NAMES, table=table)[0] == sentence
    assert sentence in RUSSIAN.story(state.events(0), NAMES)


def test_a_joker_is_named_and_declined():
    state = cc.game("durak", jokers=True).deal(hands=["7C RJ", "BJ 6H"], trump="S", first=0)
    assert RUSSIAN.move(state.game.move("RJ")) == "Пойти с красного джокера"
    assert RUSSIAN.move(state.game.move("BJ/7C")) == "Побить 7♣ чёрным джокером"


def test_the_story_names_the_fool():
    state = cc.game("durak").deal(hands=["7C", "6C 6H"], stock="", trump="S", first=0)
    state.play_all(["7C", "take"])
    assert ENGLISH.story(state.events(0))[-1] == "Seat 1 is the fool."
    last = state.events(0)[-1:]
    assert RUSSIAN.story(last, NAMES, table=state)[-1] == "Борис остаётся в дураках."
    assert RUSSIAN.result(state.view(1).to_dict(), you=1) == "Вы остаётесь в дураках."
    assert RUSSIAN.result(bout()) is None


@every_game
def test_the_story_tells_each_move_once_and_ends_with_the_true_result(game):
    *_, state = positions(game, 2, share=0, most=400)
    events, names = state.events(0), [f"P{seat}" for seat in range(game.players)]
    story, bare = ENGLISH.story(events, names, table=state), ENGLISH.story(events, names)
    assert [it for it in story if re.search(r"(draws|the card|feeds the pig)\.|^Drawn", it)] == []
    assert not any("is dealt 1 card" in line for line in story)
    if state.is_over and game.players > 1 and len(set(state.payoffs)) > 1:
        winners = {
            name
            for name, pay in zip(names, state.payoffs, strict=True)
            if pay == max(state.payoffs)
        }
        named = set(re.findall(r"P\d+", story[-1]))
        assert named == (winners if " win" in story[-1] else set(names) - winners)
        named = set(re.findall(r"P\d+", bare[-1]))
        assert named == (winners if " win" in bare[-1] else set(names) - winners)


def test_pig_has_one_sentence_for_a_move():
    state = cc.game("pig").deal(3)
    state.run(cc.bots.Heuristic(1))
    story = ENGLISH.story(state.events(0))
    assert "Игрок 3 кладёт К♠ в вашу лавку." in RUSSIAN.story(state.events(0), you=0)
    others = ("Discarded", "discards", "shop over", "played out", "wins")
    assert len([it for it in story if not any(map(it.count, others))]) == len(state.history)


def test_goats_second_deal_is_told_at_once():
    state = cc.game("goat").deal(3)
    while len(state.history) < 16:
        state.play(state.legal_moves()[0])
    *_, trick, dealt, own = ENGLISH.story(state.events(0), you=0)
    assert ("the trick" in trick, dealt) == (True, "More cards are dealt.")
    assert set(cc.cards(own.removeprefix("You are dealt ")[:-1])) == set(state.hands[0])


def test_a_matchs_story_has_the_result_of_each_deal_and_of_the_match():
    match = cc.match("durak", seed=1, deals=3, draws=False)
    match.run(cc.bots.Heuristic(1))
    story = ENGLISH.story(match.events(None), table=match)
    fools = [f"Seat {deal.scores.index(1)} is the fool." for deal in match.deals]
    assert [line for line in story if "fool" in line] == fools
    assert story[-1] == f"Seat {match.winners[0]} wins the match."
    assert ENGLISH.sheet(match.sheet).splitlines()[1:] == str(match.sheet).splitlines()[1:]


def test_a_secret_pass_is_told_without_its_cards():
    state = cc.game("hearts").deal(1)
    state.play_all([(1, card) for card in state.hands[1][:3]])
    assert ENGLISH.story(state.events(0)) == ["Seat 1 picks 3 cards to pass."]


def test_dummys_card_is_told_as_dummys():
    state = cc.game("bridge", contract="4S", declarer="S").deal(1)
    state.play(state.legal_moves()[0])
    clock, card = state.view(2).clock, state.legal_moves()[0].card
    state.play(card)
    told = ENGLISH.story(state.events(2, clock), ENGLISH.seats(state.game), you=2)
    assert told == [f"North plays {ENGLISH.short(card)}."]


def test_a_refusal_is_put_into_words_from_an_error_a_table_or_a_view():
    state = next(s for s in positions(cc.game("hearts", passing="none"), 1) if s.history)
    view = state.view(state.turn)
    wrong = next(card for card in view.hand if state.why_not(card))
    with pytest.raises(cc.IllegalMove) as caught:
        state.play(wrong)
    said = {
        RUSSIAN.reason(caught.value),
        RUSSIAN.why_not(state, wrong),
        RUSSIAN.why_not(view, wrong),
    }
    assert said == {"Нужно ходить в масть."}
    assert RUSSIAN.why_not(view, view.legal_moves()[0]) is None
    assert len(state.history) == 1


def test_a_language_is_found_by_its_locale_and_bad_input_is_named():
    assert words.language("ru_RU.UTF-8") is pickle.loads(pickle.dumps(RUSSIAN)) is RUSSIAN
    assert RUSSIAN.title(cc.trick_game("Whist")) == "Whist"
    for call, cause in [
        (lambda: words.language("fr"), "'en' or 'ru'"),
        (lambda: ENGLISH.move("pass"), "Expected a Move"),
        (lambda: ENGLISH.event({}), "takes an Event"),
        (lambda: ENGLISH.story([], table="durak"), "a State, Match or View"),
        (lambda: ENGLISH.result({}), "Expected a table"),
        (lambda: ENGLISH.suit("X"), "A suit is"),
        (lambda: ENGLISH.title("durack"), "Did you mean"),
    ]:
        with pytest.raises(cc.OptionError, match=cause):
            call()
