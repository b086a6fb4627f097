"""Draws views, results and sheets as lines of text. It knows the schema, and no game."""

import itertools
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rich.cells import cell_len

from cardcore import Sheet
from cardcore._cli.layout import draw_layout
from cardcore._cli.phrases import phrases
from cardcore.schema import CallDict, PlayDict, ViewDict, ZoneDict
from cardcore.words import Language

# The keys of a view that name a seat, that have a value for each seat, and that are one figure.
_ROLES = ("dealer", "attacker", "defender", "declarer", "dummy", "offering")
_TALLIES = ("bids", "tricks_taken", "bags", "paid", "scores")
_FIGURES = ("hearts_broken", "broken", "declarer_tricks", "owed", "box", "exchanges_left")
_LAYOUT_FIGURES = ("runs", "redeals", "shuffles")
# Keys that are drawn in place of the "table" zone, since they say more about its cards.
_TABLES = ("trick", "bout", "heap", "contest")

# A longer series of moves that name no card, such as bids, is listed as a range.
_MAX_LISTED_MOVES = 6
_MAX_PILE_CARDS = 3


def draw_view(
    seen: ViewDict, words: Language, names: Sequence[str], title: str | None = None
) -> list[str]:
    """A heading, and then the table as the seat sees it."""
    phrase = phrases(words.code)
    heading = [title or words.title(seen["game"])]
    if seen["match"]:
        heading.append(phrase["deal"].format(seen["match"]["deal"]))
    heading.append(words.phase(seen["phase"]))
    if seen["trump"]:
        heading.append(f"{words.term('trump')}: {words.suit(seen['trump'])}")
    if any(zone["spot"] for zone in seen["zones"]):
        # A user's game has no score until it ends.
        score = seen["scores"][0] if seen["ending"] or "data" not in seen else None
        figures = {"scores": score} | {key: seen.get(key) for key in _LAYOUT_FIGURES}
        heading += [f"{words.term(key)}: {n}" for key, n in figures.items() if n is not None]
        heading += map(": ".join, words._data(seen.get("data", {})))
        return [", ".join(heading), *draw_layout(seen, words), *_open_stock(seen, words)]
    lines = aligned(_seat_row(seen, seat, words, names) for seat in range(seen["players"]))
    middle = _middle(seen, words, names_for_viewer(names, seen["seat"], words))
    lines += aligned([f"{caption}:", text] for caption, text in middle if text)
    if seen["hand"]:
        lines.append(f"{phrase['your hand']} {_in_suits(seen['hand'], words)}")
    return [", ".join(heading), *lines]


def forget_cards(seen: ViewDict) -> None:
    """Leaves out the cards that the seat could remember in others' hands."""
    for zone in seen["zones"]:
        zone["known"] = []


def _open_stock(seen: ViewDict, words: Language) -> list[str]:
    cards = [card for zone in seen["zones"] if zone["kind"] == "stock" for card in zone["cards"]]
    return textwrap.wrap(f"{words.zone('stock')}: {words.cards(cards)}") if cards else []


def names_for_viewer(names: Sequence[str], you: int | None, words: Language) -> list[str]:
    yours = phrases(words.code)["yours"]
    return [yours if seat == you else name for seat, name in enumerate(names)]


def _seat_row(seen: ViewDict, seat: int, words: Language, names: Sequence[str]) -> list[str]:
    entries: dict[str, Any] = dict(seen)
    name = phrases(words.code)["you"].format(names[seat]) if seat == seen["seat"] else names[seat]
    row = [f"{'>' if seat == seen['turn'] else ' '} {name}"]
    tallies = {key: entries[key] for key in _TALLIES if key in entries}
    if "tricks" in seen and not seen["tricks"]:
        tallies.pop("tricks_taken", None)
    if not any(tallies.get("bags", ())):
        tallies.pop("bags", None)
    if "hearts_broken" in seen and seen["tricks"] and not seen["ending"]:
        # Until the end, when the moon may change them, these scores are the points taken.
        tallies["points"] = tallies.pop("scores")
    elif not any(seen["scores"]) or seen["scores"] == seen.get("tricks_taken"):
        del tallies["scores"]
    if any(bid is not None for bid in seen.get("bids", ())):
        # "2/1" is a bid of 2, and 1 trick taken.
        pairs = zip(seen["bids"], seen["tricks_taken"], strict=True)
        tallies["bids"] = [None if bid is None else f"{bid}/{taken}" for bid, taken in pairs]
        tallies.pop("tricks_taken", None)
    if seen["match"] and seen["match"]["deal"] > 1:
        tallies["total"] = [seen["match"]["totals"][each] for each in seen["match"]["seating"]]
    row += [f"{words.term(k)} {v[seat]}" * (v[seat] is not None) for k, v in tallies.items()]
    if suits := seen.get("own_trumps"):
        suit = suits[seat]
        row.append(f"{words.term('trump')}: {words.suit(suit)}" if suit else "")
    roles = [key for key in _ROLES if entries.get(key) == seat]
    roles += [key for key in ("out", "pair") if seat in (entries.get(key) or ())]
    row.append(", ".join(map(words.term, roles)))
    owned = [zone for zone in seen["zones"] if zone["owner"] == seat and zone["count"]]
    # Tricks are counted already, and a dummy has a line of its own.
    skipped = ("dummy", "taken" if "tricks_taken" in seen else "")
    row.append(", ".join(_zone(zone, words) for zone in owned if zone["kind"] not in skipped))
    return row


def _zone(zone: ZoneDict, words: Language) -> str:
    return f"{words.zone(zone['kind'])} {_contents(zone, words)}"


def _contents(zone: ZoneDict, words: Language) -> str:
    count, cards = zone["count"], zone["cards"]
    if zone["known"] and not zone["ordered"]:
        return f"{count} ({phrases(words.code)['known'].format(words.cards(zone['known']))})"
    if not zone["visible"] or zone["kind"] in ("hand", "discard", "taken"):
        return str(count)
    if zone["ordered"] and count > 1:
        beneath = words.cards(cards[1:_MAX_PILE_CARDS])
        more = f" +{count - _MAX_PILE_CARDS}" * (count > _MAX_PILE_CARDS)
        return f"{words.short(cards[0])} ({beneath}{more})"
    return words.cards(cards)


def _middle(seen: ViewDict, words: Language, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Captions and texts for the middle of the table, with the current trick or bout last."""
    entries: dict[str, Any] = dict(seen)
    for zone in seen["zones"]:
        is_told = zone["kind"] == "table" and any(entries.get(key) for key in _TABLES)
        if zone["owner"] is None and zone["count"] and not is_told:
            yield words.zone(zone["name"]), _contents(zone, words)
    for key in _FIGURES:
        if entries.get(key):
            yield words.term(key), "✓" if entries[key] is True else str(entries[key])
    yield from words._data(seen.get("data", {}))
    if contract := seen.get("contract"):
        yield words.term("contract"), _contract(contract, words)
    elif "auction" in seen:
        yield words.term("auction"), _auction(seen["auction"], words, names)
    if tricks := seen.get("tricks"):
        plays, winner = _plays(tricks[-1]["plays"], words, names), names[tricks[-1]["winner"]]
        yield phrases(words.code)["last trick"], f"{plays} → {winner}"
    for zone in seen["zones"]:
        if zone["kind"] == "dummy":
            yield words.zone(zone["name"], names), _in_suits(zone["cards"], words)
    if capture := seen.get("capture"):
        taken = words.cards(capture["taken"]) or "?"
        yield words.term("capture"), f"{words.short(capture['card'])} → {taken}"
    bout = [filter(None, (pair["cover"], pair["card"])) for pair in seen.get("bout", ())]
    yield words.zone("table"), "   ".join("/".join(map(words.short, pair)) for pair in bout)
    yield words.term("heap"), words.cards(seen.get("heap", ()))
    for key in ("contest", "trick"):
        yield words.term(key), _plays(entries.get(key, ()), words, names)
    if (hand := seen.get("hand_to_play")) not in (None, seen["turn"]) and hand is not None:
        yield words.term("hand_to_play"), words.zone(f"dummy {hand}", names)


def _call(text: str, words: Language) -> str:
    move: Any = {"kind": "bid" if text[0].isdecimal() else text, "text": text}
    return words.text(move)


def _contract(text: str, words: Language) -> str:
    return words.term(text)


def _auction(calls: list[CallDict], words: Language, names: Sequence[str]) -> str:
    if not calls:
        return ""
    cells = [""] * calls[0]["seat"] + [_call(call["call"], words) for call in calls]
    rounds = [cells[start : start + len(names)] for start in range(0, len(cells), len(names))]
    return "\n".join(["", *(f"    {line}" for line in aligned([names, *rounds]))])


def _plays(plays: Iterable[PlayDict], words: Language, names: Sequence[str]) -> str:
    return ", ".join(f"{names[play['seat']]} {words.short(play['card'])}" for play in plays)


def _in_suits(cards: Iterable[str], words: Language) -> str:
    return "   ".join(words.cards(suit) for _, suit in itertools.groupby(cards, lambda c: c[1]))


def draw_choices(seen: ViewDict, words: Language) -> list[str]:
    """A caption and then what may be typed, as pieces that no line should break."""
    in_sight = [card for zone in seen["zones"] for card in zone["cards"]]
    places: dict[str | None, int] = {card: place for place, card in enumerate(in_sight)}
    moves = sorted(seen["legal_moves"], key=lambda move: places.get(move["card"], len(in_sight)))
    pieces = []
    for _, group in itertools.groupby(moves, lambda move: (move["kind"], not move["card"])):
        series = list(group)
        texts = [words.text(move, seen) for move in series]
        is_range = len(series) > _MAX_LISTED_MOVES and not series[0]["card"]
        pieces += [f"{texts[0]} ... {texts[-1]}"] if is_range else texts
    return [phrases(words.code)["choices"], *pieces] if pieces else []


def draw_result(seen: ViewDict, words: Language, names: Sequence[str]) -> list[str]:
    """The scores of a finished deal, and who won or lost it."""
    phrase = phrases(words.code)
    payoffs = seen["payoffs"]
    you = names.index(phrase["yours"]) if phrase["yours"] in names else None
    result = words.result(seen, names, you)
    if seen["players"] == 1:
        return [result or ""]
    lines = []
    if contract := seen.get("contract"):
        declarer = names[seen["declarer"] or 0]
        made = f"{words.term('declarer_tricks')}: {seen['declarer_tricks']}"
        lines.append(f"{_contract(contract, words)}, {declarer}; {made}")
    # Scores of 0 and 1 only mark who won or lost.
    if not set(seen["scores"]) <= {0, 1} or "tricks" in seen or "data" in seen:
        scores = (f"{name}: {score}" for name, score in zip(names, seen["scores"], strict=True))
        lines.append(f"{words.term('scores').capitalize()}:   {'   '.join(scores)}")
    if result:
        lines.append(result)
        # Where the result names only the fool, the one who beat him is told so.
        is_sole_winner = you is not None and sorted(payoffs)[-2] < payoffs[you]
        if is_sole_winner and not result.lower().startswith(f"{phrase['yours']} "):
            lines.append(phrase["won by you"])
    return lines


def draw_sheet(sheet: Sheet, words: Language, names: Sequence[str], width: int) -> list[str]:
    """A row for each deal, and a block of columns for each player. What is wider than the screen
    goes on in another panel below."""

    def cells(values: Iterable[object]) -> list[str]:
        return ["" if value is None else words.term(str(value)) for value in values]

    def margin(headings: Sequence[str]) -> list[str]:
        rows = [cells(row[heading] for heading in headings) for row in sheet.rows]
        footer = [[words.term(name)] for name in sheet.footer]
        return ["", *aligned([[*map(words.term, headings)], *rows, *footer])]

    def joined(blocks: list[list[str]]) -> list[str]:
        return aligned(zip(*blocks, strict=True), gap=" | ")

    panels = [[margin([heading for heading in sheet.headings if heading != "dealer"])]]
    for player, name in enumerate(names):
        rows = [cells(row[column][player] for column in sheet.columns) for row in sheet.rows]
        blanks = [None] * (len(sheet.columns) - 1)
        footer = [cells([*blanks, values[player]]) for values in sheet.footer.values()]
        table = [[*map(words.term, sheet.columns)], *rows, *footer]
        block = [name, *aligned(table, gap=" ", right=True)]
        if max(map(cell_len, joined([*panels[-1], block]))) > width:
            panels.append([margin(["deal"])])
        panels[-1].append(block)
    lines = [line for panel in panels for line in ("", *joined(panel))][1:]
    if sheet.winners:
        winners = ", ".join(names[player] for player in sheet.winners)
        lines.append(phrases(words.code)["match won by"].format(winners))
    return lines


def aligned(rows: Iterable[Sequence[str]], gap: str = "  ", right: bool = False) -> list[str]:
    """Lines with their cells in columns. A column that is empty throughout is left out."""
    table = list(rows)
    widths = [max(map(cell_len, cells)) for cells in itertools.zip_longest(*table, fillvalue="")]

    def line(row: Sequence[str]) -> str:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=False)]
        cells = map(str.__add__, gaps, row) if right else map(str.__add__, row, gaps)
        return gap.join(filter(None, cells)).rstrip()

    return list(map(line, table))
