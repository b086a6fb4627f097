"""Bridge deals and boards, as the usual diagram with North at the top."""

import math

from cardcore.bridge import Board, Hand, Seat
from cardcore.bridge._hands import UNKNOWN_DEAL
from cardcore.pictures._canvas import (
    CHALK,
    FAINT,
    GOLD,
    PORTRAIT_WIDTH,
    SHADE,
    Canvas,
    Shown,
    fitted,
)
from cardcore.pictures._captions import COMPASS, Captions
from cardcore.pictures._faces import PAPER, RED, suit_colour
from cardcore.pictures._felt import FELT

_WIDTH, _HEIGHT = 920, 560
_HANDS = ((460, 114), (736, 294), (460, 474), (184, 294))
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


def draw(board: Board, captions: Captions, is_portrait: bool = False) -> str:
    usual = [board.players.get(seat, captions(seat.name.title())) for seat in Seat]
    names = captions.names(4, usual)
    if is_portrait:
        return _draw_portrait(board, captions, names)
    canvas = Canvas(captions.language)
    deal = board.deal or UNKNOWN_DEAL
    for name, hand, (x, y) in zip(names, deal, _HANDS, strict=True):
        _draw_hand(canvas, captions, name, hand, x, y, deal.size)
    _draw_compass(canvas, captions, board, _WIDTH / 2, 280)
    facts = _facts(board, captions)
    for line, fact in enumerate(facts):
        canvas.text(fitted(fact, 16, 250), 24, 34 + 25 * line, 16, CHALK, "start", bold=line == 0)
    height = _HEIGHT
    if board.auction:
        height += _draw_auction(canvas, captions, board, _WIDTH / 2, _HEIGHT)
    return canvas.finish(", ".join(facts) or str(board.deal), _WIDTH, height, FELT)


def _draw_portrait(board: Board, captions: Captions, names: list[str]) -> str:
    """The hands lie one under another, from North round to West."""
    canvas = Canvas(captions.language, is_portrait=True)
    deal, facts = board.deal or UNKNOWN_DEAL, _facts(board, captions)
    centre, room = PORTRAIT_WIDTH / 2, PORTRAIT_WIDTH - 20
    canvas.lines(facts, centre, 20, 14, room)
    for name, hand in zip(names, deal, strict=True):
        y = canvas.bottom + 22
        canvas.text(fitted(name, 15, room - 70), 12, y, 15, CHALK, "start", bold=True)
        if hand is not None:
            canvas.text(f"{hand.hcp} {captions('HCP')}", room + 8, y, 13, FAINT, "end")
        canvas.fan(_cards(hand, deal.size), centre, y + 54, room, 0.58, gap=44)
    if board.auction:
        _draw_auction(canvas, captions, board, centre, canvas.bottom + 22)
    title = ", ".join(facts) or str(board.deal)
    return canvas.finish(title, PORTRAIT_WIDTH, canvas.bottom + 12, FELT)


def _cards(hand: Hand | None, size: int) -> list[Shown]:
    """Black and red by turns."""
    if hand is None:
        return [Shown(None)] * size
    return [Shown(str(card)) for suit in "SHCD" for card in hand.suit(suit)]


def _draw_hand(
    canvas: Canvas, captions: Captions, name: str, hand: Hand | None, x: int, y: int, size: int
) -> None:
    canvas.text(fitted(name, 17, 300), x, y - 90, 17, bold=True)
    if hand is not None:
        canvas.text(f"{hand.hcp} {captions('HCP')}", x, y - 69, 13, FAINT)
    canvas.fan(_cards(hand, size), x, y, 330, 0.78, gap=20 if hand is None else 40)


def _draw_compass(canvas: Canvas, captions: Captions, board: Board, x: float, y: float) -> None:
    """Vulnerable seats are red, and the dealer is gold."""
    canvas.box(x - 64, y - 64, 128, 128, SHADE, 12)
    for seat, letter, (across, down) in zip(Seat, "NESW", _SIDES, strict=True):
        left, top = x + 42 * across, y + 42 * down
        if board.vulnerable and board.vulnerable.includes(seat):
            canvas.box(left - 16, top - 16, 32, 32, RED, 8)
        ink = GOLD if seat is board.dealer else CHALK
        canvas.text(captions(letter), left, top, 19, ink, bold=True)


def _facts(board: Board, captions: Captions) -> list[str]:
    facts = [f"{captions('Board')} {board.tags['Board']}"] if board.tags.get("Board") else []
    if board.dealer:
        facts.append(f"{captions('dealer')}: {captions(board.dealer.name.title())}")
    if board.vulnerable:
        facts.append(f"{captions('vulnerable')}: {captions(str(board.vulnerable))}")
    if board.contract:
        result = "" if board.tricks is None else board.contract.result(board.tricks)
        by = f", {captions(board.declarer.name.title())}" if board.declarer else ""
        facts.append(f"{captions('contract')}: {captions.call(str(board.contract))}{result}{by}")
    if board.trumps:
        facts.append(f"{captions('trump')}: {captions.call(f'1{board.trumps}')[1:]}")
    if board.leader:
        facts.append(f"{captions('lead')}: {captions(board.leader.name.title())}")
    if board.passed_out:
        facts.append(captions("passed out"))
    elif board.score is not None:
        facts.append(f"{captions('NS')} {board.score:+}")
    return facts


def _draw_auction(
    canvas: Canvas, captions: Captions, board: Board, centre: float, top: float
) -> int:
    """West has the first column, as in print. It returns the height that it took."""
    skipped = (list(Seat).index(board.dealer or Seat.NORTH) + 1) % 4
    height = 44 + 27 * math.ceil((skipped + len(board.auction)) / 4)
    columns = [centre + (column - 1.5) * 82 for column in range(4)]
    canvas.box(centre - 170, top - 8, 340, height, PAPER, 8)
    for column, x in enumerate(columns):
        canvas.text(captions(COMPASS[column - 1]), x, top + 12, 14, FELT, bold=True)
    for place, call in enumerate(map(str, board.auction), skipped):
        x, y = columns[place % 4], top + 40 + place // 4 * 27
        canvas.text(captions.call(call), x, y, 16, suit_colour(call[-1]))
    return height + 14
