"""A set of bridge boards as hand records, twelve to an A4 page."""

import re
from collections.abc import Sequence

from cardcore import bridge
from cardcore._errors import OptionError, shown
from cardcore.bridge import Board, Deal, Par, Seat, TrickTable
from cardcore.bridge._hands import UNKNOWN_DEAL
from cardcore.bridge._post_mortem import SUIT_SIGNS, holdings, par_of, with_conditions
from cardcore.bridge._standings import Table
from cardcore.pictures._canvas import escaped
from cardcore.pictures._captions import Captions
from cardcore.pictures._print import inked, page, table

MAX_BOARDS = 10_000
_ON_A_PAGE = 12
# So many characters of a suit fit at full size. More are set smaller.
_WIDEST = 6.5
_MAX_PARS = 3
_RUSSIAN_RANKS = str.maketrans("AKQJ", "ТКДВ")

# A page is 257 mm high, so that it fits US Letter too.
STYLE = """
.cc-print .sheet{break-inside:avoid;margin-bottom:6mm}
.cc-print .sheet+.sheet{break-before:page}
@media print{.cc-print .sheet{margin:0}}
.cc-print .sheet h2{height:6mm;white-space:nowrap;overflow:hidden;text-overflow:ellipsis}
.cc-print .records{display:flex;flex-wrap:wrap}
.cc-print .record{box-sizing:border-box;flex:none;width:63.3mm;height:62.5mm;padding:1.5mm;
border:.2mm solid;margin:0 -.2mm -.2mm 0;font-size:9.5pt;line-height:1.2;display:grid;
grid-template:1fr 1fr 1fr/20mm 19mm 21mm;align-items:center}
.cc-print .hand{white-space:nowrap;letter-spacing:.15mm}
.cc-print .hand i{font-style:normal;display:inline-block;width:3mm}
.cc-print .corner{font-size:7pt;overflow:hidden;max-height:19mm;align-self:start}
.cc-print .corner b{font-size:13pt;display:block;white-space:nowrap}
.cc-print .par{align-self:end}
.cc-print .compass,.cc-print .points{display:grid;grid-template:repeat(3,4mm)/repeat(3,4mm);
text-align:center;line-height:4mm;font-size:7pt}
.cc-print .points{justify-self:end;align-self:start}
.cc-print .compass{width:12mm;margin-left:2mm;border:.2mm solid}
.cc-print .N{grid-area:1/2}.cc-print .E{grid-area:2/3}.cc-print .S{grid-area:3/2}
.cc-print .W{grid-area:2/1}.cc-print .middle{grid-area:2/2;font-size:4.5pt}
.cc-print .vulnerable{background:#c4161c;color:#fff;font-weight:700}
.cc-print .tricks{font-size:6.3pt;line-height:1.3;align-self:end;justify-self:end}
.cc-print .tricks td,.cc-print .tricks th{padding:0 0 0 .9mm;min-width:2.2mm;font-weight:400}
"""


def draw(
    things: Sequence[object], captions: Captions, tables: dict[object, TrickTable] | None = None
) -> str:
    """A board that was played at several tables is printed once. `tables` is by deal."""
    if len(things) > MAX_BOARDS:
        raise OptionError(f"Hand records are for at most {MAX_BOARDS:,} boards.")
    distinct: dict[object, Board] = {}
    for number, thing in enumerate(things, 1):
        if not isinstance(thing, Board | Deal):
            raise OptionError(f"Hand records take boards or deals, not {shown(thing)}.")
        board = thing if isinstance(thing, Board) else Board.numbered(number, thing)
        if board.deal:
            distinct.setdefault((board.tags.get("Board", number), board.deal), board)
    if not distinct:
        raise OptionError("None of the boards has its cards, so there are no hand records.")
    if tables is None:
        deals = list({b.deal: 0 for b in distinct.values() if b.deal and b.deal.is_complete})
        tables = dict(zip(deals, bridge.dd_tables(deals), strict=True))
    boards = [with_conditions(board) for board in distinct.values()]
    records = [record(board, tables.get(board.deal), captions) for board in boards]
    title = escaped(", ".join(filter(None, map(boards[0].tags.get, ("Event", "Date")))))
    sheets = (
        f'<section class="sheet"><h2>{title}</h2><div class="records">'
        f"{''.join(records[start : start + _ON_A_PAGE])}</div></section>"
        for start in range(0, len(records), _ON_A_PAGE)
    )
    return page(STYLE, sheets)


def record(board: Board, tricks: TrickTable | None, captions: Captions) -> str:
    deal = board.deal or UNKNOWN_DEAL
    north, east, south, west = (_hand(holdings(hand), captions) for hand in deal)
    facts = [
        board.dealer and f"{captions('dealer')} {captions(board.dealer)}",
        board.vulnerable and f"{captions('vulnerable')} {captions(str(board.vulnerable))}",
    ]
    label = f"<b>{escaped(board.tags.get('Board', ''))}</b>" + "<br>".join(filter(None, facts))
    vulnerable = {seat for seat in Seat if board.vulnerable and board.vulnerable.includes(seat)}
    compass = "".join(
        f'<div class="{seat}{" vulnerable" * (seat in vulnerable)}">{captions(seat)}</div>'
        for seat in Seat
    )
    points = "".join(f'<div class="{s}">{deal[s].hcp}</div>' for s in Seat if deal[s] is not None)
    cells = [
        f'<div class="corner">{label}</div>',
        north,
        f'<div class="points">{points}<div class="middle">{captions("HCP")}</div></div>',
        west,
        f'<div class="compass">{compass}</div>',
        east,
        f'<div class="corner par">{_par(par_of(board, tricks), captions)}</div>',
        south,
        _tricks(tricks, captions) if tricks else "",
    ]
    return f'<div class="record">{"".join(cells)}</div>'


def _hand(suits: list[str], captions: Captions) -> str:
    lines = []
    for sign, ranks in zip(SUIT_SIGNS, suits, strict=True):
        written = ranks.translate(_RUSSIAN_RANKS) if captions.language == "ru" else ranks
        size = f' style="font-size:{_WIDEST / len(ranks):.0%}"' * (len(ranks) > _WIDEST)
        lines.append(f"<i>{inked(sign)}</i><span{size}>{written}</span>")
    return f'<div class="hand">{"<br>".join(lines)}</div>'


def _tricks(tricks: TrickTable, captions: Captions) -> str:
    taken = tricks.to_dict()
    rows = [[captions(seat), *map(str, row.values())] for seat, row in taken.items()]
    return table(Table("", ["", *map(captions.call, taken["N"])], rows), "tricks")


def _par(par: Par | None, captions: Captions) -> str:
    if par is None:
        return ""
    lines = [f"{'Пар' if captions.language == 'ru' else 'Par'} {captions('NS')} {par.score:+}"]
    for it in par.contracts[:_MAX_PARS]:
        declarers = re.sub(".", lambda seat: captions(seat[0]), "".join(it.declarers))
        lines.append(f"{captions.call(it.contract)}{it.contract.result(it.tricks)} {declarers}")
    return "<br>".join(map(inked, lines))
