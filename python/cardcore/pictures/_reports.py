"""Bridge's pages of results: an event's ranking and travellers, and a session's boards."""

from collections.abc import Sequence

from cardcore.bridge import Event
from cardcore.bridge._event_report import SCORED_BY, travellers
from cardcore.bridge._post_mortem import FROM_WEST, Study, by_player, signed
from cardcore.bridge._standings import Table
from cardcore.pictures import _hand_records
from cardcore.pictures._canvas import escaped
from cardcore.pictures._captions import Captions
from cardcore.pictures._print import inked, page, table

_STYLE = """
.cc-print .listing{width:100%;margin-bottom:5mm}
.cc-print .listing .words{width:50%}
.cc-print .listing tbody tr:nth-child(even){background:#f0f0f0}
.cc-print .travellers{display:grid;grid-template-columns:repeat(auto-fill,minmax(85mm,1fr));
gap:3mm 8mm;align-items:start}
.cc-print .traveller{font-size:8.5pt;break-inside:avoid;width:100%}
.cc-print .study{break-inside:avoid;margin-bottom:5mm;font-size:9pt}
.cc-print .study>div{display:flex;flex-wrap:wrap;gap:2mm 5mm}
.cc-print .story{flex:1;min-width:80mm;overflow-wrap:anywhere}
.cc-print .auction{table-layout:fixed;width:100%}
.cc-print .auction td,.cc-print .auction th{padding-left:0}
.cc-print .story p{margin:1mm 0;font-size:8pt}
.cc-print dl{display:grid;grid-template-columns:14mm 1fr;margin:2mm 0}
.cc-print dt{font-weight:700}.cc-print dd{margin:0}
"""

# Other games have other meanings for several of these words.
_RUSSIAN = {
    **{"North-South": "Север — Юг", "East-West": "Восток — Запад", "NS": "СЮ", "EW": "ВЗ"},
    **{"Matchpoints": "Макс", "IMPs": "Импы", "Butler IMPs": "Батлер", "datum": "средний"},
    **{"place": "место", "pair": "пара", "player": "игрок", "team": "команда", "name": "имя"},
    **{"points": "очки", "percent": "процент", "average": "в среднем", "boards": "сдачи"},
    "contract": "контракт",
}


def of_event(event: Event, captions: Captions, title: str = "") -> str:
    def word(english: str) -> str:
        return _RUSSIAN.get(english, english) if captions.language == "ru" else english

    def translated(cells: Table) -> Table:
        columns = [" ".join(map(word, column.split())) for column in cells.columns]
        return cells._replace(title=word(cells.title), columns=columns)

    fields = event.ranking()._tables()
    boards = travellers(event, captions("Board"), word("datum"))
    for cells in (row for board in boards for row in board.rows):
        outcome, _, declarer = cells[2].partition(" by ")
        told = captions(signed(outcome)).replace("NT", captions("NT"))
        cells[2] = f"{told} {declarer and captions(declarer)}"
    heading = ": ".join(filter(None, (title, word(SCORED_BY[event._scoring]))))
    parts = [f"<h1>{escaped(heading)}</h1>", *(table(translated(it), "listing") for it in fields)]
    parts += ['<div class="travellers">', *(table(translated(it), "traveller") for it in boards)]
    return page(_STYLE, [*parts, "</div>"])


def of_session(studies: Sequence[Study], title: str) -> str:
    captions = Captions("en", None)
    parts = [f"<h1>{escaped(title)}</h1>", *(_study(study, captions) for study in studies)]
    if (players := by_player(studies)).rows:
        parts.append(table(players, "listing"))
    return page(_hand_records.STYLE + _STYLE, parts)


def _study(study: Study, captions: Captions) -> str:
    rounds, notes = study.auction()
    names = [study.board.players.get(seat, "") for seat in FROM_WEST]
    seats = [seat.name.title() for seat in FROM_WEST]
    rows = [names] * any(names) + rounds
    story = [table(Table("", seats, rows, range(4)), "auction") if rows else ""]
    story += [f"<p>{'<br>'.join(map(inked, notes))}</p>"] * bool(notes)
    findings = (f"<dt>{label}</dt><dd>{inked(text)}</dd>" for label, text in study.findings())
    story.append(f"<dl>{''.join(findings)}</dl>")
    if study.play:
        marks = {mistake.place: "?" * mistake.cost for mistake in study.play.mistakes}
        cards = [signed(card) + marks.get(at, "") for at, card in enumerate(study.play.play)]
        tricks = ((f"{at // 4 + 1}.", *cards[at : at + 4]) for at in range(0, len(cards), 4))
        story.append(f"<p>{' &ensp;'.join('&nbsp;'.join(map(inked, it)) for it in tricks)}</p>")
    return (
        f'<section class="study"><h2>{escaped(study.heading())}</h2><div>'
        f"{_hand_records.record(study.board, study.table, captions)}"
        f'<div class="story">{"".join(story)}</div></div></section>'
    )
