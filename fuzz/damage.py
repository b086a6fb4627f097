"""Changes to a saved game that leave it sound JSON, so that they get past the first check."""

import json
import random

import cardcore as cc

OPTIONS = sorted({name for info in cc.games() for name in (*info.options, *info.match_options)})
KEYS = "seat hand turned dealer first deck hands stock trump columns waste moves shuffled context"
CARDS = [str(card) for card in cc.Deck(54)]
ODD = [None, True, False, "", "\ud800", [], {}, [[]], 0.5, 1e999, float("nan"), 10**30, "S", "pass"]
EDGES = [-1, 0, 1, 2, 3, 4, 7, 8, 9, 13, 24, 36, 52, 64, 127, 255, 256, 2**16, 2**31 - 1, 2**63]


def damaged_json(data, seed):
    """The text with a few values changed, moved, added or dropped; None if it was no JSON."""
    rng = random.Random(seed)
    try:
        saved = json.loads(data)
    except (ValueError, RecursionError):
        return None
    for _ in range(rng.choice([1, 1, 2, 3])):
        _change(*_spot(saved, rng), saved, rng)
    return json.dumps(saved, separators=(",", ":")).encode()


def _spot(value, rng):
    """A list or dict, and a key of it. Each branch is as likely as its neighbours, however big."""
    holder, key = [value], 0
    while value and isinstance(value, list | dict) and rng.random() < 0.93:
        keys = list(value) if isinstance(value, dict) else range(len(value))
        deep = [each for each in keys if isinstance(value[each], list | dict)]
        holder, key = value, rng.choice(deep if deep and rng.random() < 0.6 else keys)
        value = holder[key]
    return holder, key


def _change(holder, key, saved, rng):
    value, luck = holder[key], rng.random()
    other_holder, other_key = _spot(saved, rng)
    other = json.loads(json.dumps(other_holder[other_key]))
    if luck < 0.1:
        del holder[key]
    elif luck < 0.3:
        holder[key] = json.loads(json.dumps(rng.choice([other, rng.choice(ODD)])))
    elif luck < 0.45 and isinstance(holder, dict):
        name = rng.choice(rng.choice([OPTIONS, KEYS.split()]))
        holder[name] = rng.choice([other, True, rng.choice(EDGES)])
    elif luck < 0.45:
        holder.insert(rng.randrange(len(holder)), rng.choice(holder))
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int):
        holder[key] = rng.choice([value - 1, value + 1, rng.choice(EDGES)])
    elif isinstance(value, str):
        holder[key] = " ".join(_stirred(value.split(), rng.choice(CARDS), rng))
    elif isinstance(value, list):
        holder[key] = _stirred(value, other, rng)


def _stirred(items, stranger, rng):
    if not items:
        return [stranger]
    one, two = rng.randrange(len(items)), rng.randrange(len(items))
    swapped = list(items)
    swapped[one], swapped[two] = items[two], items[one]
    before, after = items[:one], items[one + 1 :]
    return rng.choice([swapped, before, before + after, [*before, stranger, *after]])
