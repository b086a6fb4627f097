"""What every table has: its cloth, and a heading with the facts of the deal."""

from cardcore.pictures._canvas import CHALK, PORTRAIT_WIDTH, SHADE, Canvas, fitted, text_width
from cardcore.pictures._captions import Captions
from cardcore.pictures._faces import PAPER
from cardcore.pictures._scene import Scene

FELT, INNER_FELT = "#17603f", "#1c6c48"
_TITLE_ROOM = 100


def _chips(scene: Scene, captions: Captions) -> list[str]:
    facts = scene.facts
    chips = [
        f"{captions(key)} {facts[key]}"
        for key in ("box", "owed", "exchanges_left", "redeals", "shuffles")
        if facts.get(key)
    ]
    if facts.get("contract"):
        chips.append(f"{captions('contract')} {captions.call(facts['contract'])}")
    if vulnerable := facts["options"].get("vulnerable"):
        chips.append(f"{captions('vulnerable')}: {captions(vulnerable)}")
    # A user's game has no score until it ends.
    if facts["players"] == 1 and (facts["ending"] or "data" not in facts):
        chips.append(f"{captions('score')} {facts['scores'][0]}")
    if facts["ending"]:
        chips.append(captions.words.ending(facts["ending"]).rstrip("."))
    elif facts["players"] > 1:
        way = facts["options"].get("passing") if facts["phase"] == "pass" else None
        chips.append(captions.words.phase(facts["phase"]) + (f": {captions(way)}" if way else ""))
    chips += (fitted(" ".join(it), 15, 200) for it in captions.words._data(facts.get("data", {})))
    return chips


def _draw_trumps(canvas: Canvas, scene: Scene, captions: Captions, right: float, y: float) -> float:
    """It returns the room that it took."""
    if not scene.facts["trump"]:
        return 0
    room = text_width(captions("trump"), 15) + 52
    canvas.box(right - room, y - 15, room, 30, SHADE, 15)
    canvas.text(captions("trump"), right - room / 2 - 13, y)
    canvas.box(right - 28, y - 13, 26, 26, PAPER, 13)
    canvas.suit(scene.facts["trump"], right - 15, y, 16)
    return room + 8


def draw_narrow_heading(scene: Scene, captions: Captions, canvas: Canvas, y: float) -> None:
    """The title is at the height `y`, with the facts in lines beneath it."""
    room = PORTRAIT_WIDTH - 20
    trumps = _draw_trumps(canvas, scene, captions, PORTRAIT_WIDTH - 8, y - 3)
    title = fitted(captions.words.title(scene.game), 17, room - trumps)
    canvas.text(title, 10, y, 17, CHALK, "start", bold=True)
    canvas.lines(_chips(scene, captions), 10, y + 20, 13, room, "start")


def draw_heading(canvas: Canvas, scene: Scene, captions: Captions, width: float) -> None:
    right = width - 18 - _draw_trumps(canvas, scene, captions, width - 18, 31)
    for chip in _chips(scene, captions):
        room = text_width(chip, 15) + 20
        if room > right - _TITLE_ROOM:
            break
        canvas.box(right - room, 16, room, 30, SHADE, 15)
        canvas.text(chip, right - room / 2, 31)
        right -= room + 8
    title = fitted(captions.words.title(scene.game), 21, right - 32)
    canvas.text(title, 22, 31, 21, CHALK, "start", bold=True)
