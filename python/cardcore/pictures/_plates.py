"""What is written at a seat: its name, its bid and tricks, and notes such as its role and score."""

from cardcore.pictures._canvas import CHALK, GOLD, SHADE, Canvas, fitted, text_width
from cardcore.pictures._captions import COMPASS, Captions
from cardcore.pictures._faces import BLACK, PAPER
from cardcore.pictures._scene import Scene

# The keys of a view that name a seat, and those that have a number for each.
_ROLES = ("attacker", "defender", "declarer", "dummy", "offering", "dealer")
_TALLIES = {"tricks_taken": "tricks", "bags": "bags", "paid": "paid", "scores": "score"}


def seat_names(scene: Scene, captions: Captions) -> list[str]:
    usual = map(captions, COMPASS) if "auction" in scene.facts else None
    return captions.names(scene.facts["players"], usual)


def draw_plate(
    canvas: Canvas, scene: Scene, seat: int, name: str, x: float, y: float, size: int, room: float
) -> None:
    """The name, in gold if the seat may act. Beside it, "2/1" is a bid of 2 and 1 trick taken."""
    bid = _bid(scene, seat)
    tally = "" if bid is None else f"{bid}/{scene.facts['tricks_taken'][seat]}"
    aside = text_width(tally, size) + size * 0.7 if tally else 0
    # Bold letters are wider.
    name = fitted(name, size * 1.1, room - aside - size * 0.4)
    width = min(max(text_width(name, size * 1.1) + size * 1.5, size * 5), room - aside)
    left, height = x - (width + aside) / 2, size + 11
    acts = seat in scene.facts["actors"]
    canvas.box(left, y - height / 2, width, height, GOLD if acts else SHADE, height / 2)
    canvas.text(name, left + width / 2, y, size, SHADE if acts else CHALK, bold=True)
    if tally:
        canvas.box(left + width + 2, y - height / 2, aside - 2, height, PAPER, 6)
        canvas.text(tally, left + width + 1 + aside / 2, y, size, BLACK, bold=True)


def notes_on(scene: Scene, captions: Captions, seat: int, name: str) -> list[str]:
    facts = scene.facts
    notes = [captions(role) for role in _ROLES if facts.get(role) == seat][:1]
    notes = [captions("out")] if seat in facts.get("out", ()) else notes
    if "auction" in facts:
        notes[:0] = {captions(COMPASS[seat])} - {name}
    elif seat != facts["seat"] and any({seat, facts["seat"]} <= {*it} for it in scene.game.sides):
        notes.insert(0, captions("partner"))
    if titles := facts["options"].get("titles"):
        notes.insert(0, captions(titles[seat]))
    # Where this option is suits' letters, each seat has trumps of its own.
    own = facts["options"].get("trumps")
    if not (isinstance(own, str) and len(own) == facts["players"] and set(own) <= set("CDHS")):
        own = facts.get("own_trumps")
    if own and own[seat]:
        notes.append(f"{captions('trump')} {captions.call(own[seat])}")
    tallies = {caption: facts[key] for key, caption in _TALLIES.items() if any(facts.get(key, ()))}
    if _bid(scene, seat) is not None:
        tallies.pop("tricks", None)
    # Until the end, when the moon may change them, these scores are the points taken.
    if "hearts_broken" in facts and facts["tricks"] and not facts["ending"]:
        tallies.pop("score", None)
        tallies["points"] = facts["scores"]
    return notes + [f"{captions(caption)} {tally[seat]}" for caption, tally in tallies.items()]


def _bid(scene: Scene, seat: int) -> int | None:
    bids: list[int | None] = scene.facts.get("bids", [])
    return bids[seat] if bids else None
