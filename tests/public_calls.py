"""Every public callable, found by looking, with sound arguments for it.

A new one is covered by itself if its parameters have names that are known here. If not,
`test_any_argument.py` fails, and says what to add.
"""

import dataclasses
import functools
import inspect
import tempfile
from collections.abc import Callable
from pathlib import Path

import cardcore as cc
from cardcore import bots, bridge, patience, pictures, rl, schema, words
from hearts_rules import Hearts
from networks import random_layers

MODULES = (cc, bots, bridge, patience, pictures, rl, schema, words)

DURAK, BRIDGE = cc.game("durak"), cc.game("bridge")
ENDING = "N:AK.2.. Q.A.2. .K.A.2 2..K.A"


def durak(*moves):
    state = DURAK.deal(hands=["6C 7C", "8C 9S"], stock="", trump="S", first=0)
    state.play_all(moves)
    return state


def finished(table):
    while not table.is_over:
        table.play(table.legal_moves()[0])
    return table


def klondike():
    return cc.game("klondike").deal(columns=["QS", "KH KC", *[""] * 5], stock="KD KS")


def bridge_ending():
    return board().state()


def board():
    return bridge.Board(ENDING, "N", contract="1S", declarer="S", play="2S AS", tags={"Board": "1"})


def match():
    return cc.match("joker", players=2, schedule=[1], dealer=1, seed=1)


def tracker(*moves):
    table = DURAK.track(0, "6C 7C 9H JS QS AD", turned="8S", first=0)
    table.play_all(moves)
    return table


def started(env):
    env.reset(seed=1)
    return env


def closed_rubber():
    rubber = bridge.Rubber()
    rubber.finish()
    return rubber


def vector_env():
    return rl.VectorEnv(DURAK, 2, seed=1, threads=1)


def first_actions():
    return vector_env().reset(seed=1).legal.argmax(axis=1)


def saved_file(name, text):
    with open(name, "w") as file:
        file.write(text)
    return name


def event():
    held = bridge.Event(bridge.mitchell(2, 1), seed=1)
    for number, table in held.missing[1:]:
        held.record(number, table, "3NT", "S", 9)
    return held


once = functools.cache


@once
def network():
    return rl.Network(DURAK, random_layers(DURAK, [2]))


@once
def weights():
    with tempfile.TemporaryDirectory() as folder:
        return rl.train(cc.game("joker", players=2, cards=1), f"{folder}/weights", 1)


def saved_weights():
    Path("weights.safetensors").write_bytes(weights()._data)
    return "weights.safetensors"


def saved_network():
    network().save("net.safetensors")
    return "net.safetensors"


def gymnasium_vector_env():
    return rl.gymnasium_vector_env(DURAK, 2, threads=1)


# Whose methods are called: one of each class that is fit for use, and then stale ones.
SUBJECTS = [
    [lambda: DURAK],
    [lambda: cc.Deck(24)],
    [durak, lambda: finished(durak())],
    [once(lambda: durak().view(0)), lambda: durak().view(None), lambda: finished(durak()).view(0)],
    [match, lambda: finished(match())],
    [tracker, lambda: DURAK.track(0), lambda: tracker("6C", "pass", "TC/6C", "pass")],
    [once(lambda: bots.ISMCTS(4, seed=1).analyse(durak().view(0)))],
    [lambda: bots.Random(1)],
    [lambda: bots.Heuristic(1)],
    [lambda: bots.Policy(network()), lambda: bots.Policy(lambda _, legal: legal)],
    [network],
    [lambda: bots.ISMCTS(4, seed=1)],
    [lambda: bots.PIMC(1, seed=1)],
    [lambda: bots.Expert(4, seed=1)],
    [once(lambda: cc.tournament(DURAK, {"a": bots.Random(), "b": bots.Random()}, 2, seed=1))],
    [lambda: words.language("en"), lambda: words.language("ru")],
    [lambda: started(vector_env()), vector_env],
    [once(lambda: rl.planes(DURAK)["hands"])],
    [lambda: started(rl.gymnasium_env(DURAK)), lambda: rl.gymnasium_env(DURAK)],
    [lambda: started(gymnasium_vector_env()), gymnasium_vector_env],
    [lambda: started(rl.pettingzoo_env(DURAK)), lambda: rl.pettingzoo_env(DURAK)],
    [weights],
    [board, bridge.Board],
    [lambda: bridge.Contract("3NT")],
    [lambda: bridge.Vulnerability("NS")],
    [once(lambda: bridge.Constraint("12+"))],
    [lambda: bridge.Deal(ENDING), lambda: bridge.Deal([None] * 4)],
    [lambda: bridge.Hand("AK.2.."), lambda: bridge.Hand("")],
    [once(lambda: bridge.explain("1NT")[0])],
    [once(lambda: bridge.System.named("weak_nt"))],
    [once(lambda: bridge.teams(2))],
    [event],
    [bridge.Rubber, closed_rubber],
    [once(lambda: bridge.dd_table(ENDING, 1))],
]

# By the parameter's name, or by the end of its full name where that differs. A function makes
# its value afresh. Those that have defaults are here if the default is slow or of no use.
SOUND = {
    **{"game": DURAK, "name": "durak", "title": "Ours", "seed": 1, "threads": 1, "deals": 2},
    **{"simulations": 4, "samples": 1, "num_envs": 2, "megabytes": 1, "number": 1, "index": 0},
    **{"seat": 0, "move": "6C", "moves": ["6C"], "card": "AS", "cards": "AS KS", "text": "AS"},
    **{"players": 2, "each": 2, "cut.at": 1, "suit": "S", "path": "file.json", "solve.seconds": 9},
    **{"state": durak, "table": durak, "view": lambda: durak().view(0), "thing": durak},
    **{"bot": bots.ISMCTS(2), "opponent": bots.Random(), "bots": bots.Random()},
    "tournament.bots": {"a": bots.Random(), "b": bots.Random()},
    "TournamentResult.__getitem__.name": "a",
    "from_json.text": once(lambda: durak().to_json()),
    "load.path": lambda: saved_file("game.json", durak().to_json()),
    "check_rules.game": lambda: Hearts,
    "match.game": "hearts",
    "Match.game": "hearts",
    "Match.play.move": once(lambda: match().legal_moves()[0]),
    "Match.play_all.moves": once(lambda: match().legal_moves()[:1]),
    "PIMC.choose.view": once(lambda: bridge_ending().view(bridge_ending().turn)),
    "PIMC.analyse.view": once(lambda: bridge_ending().view(bridge_ending().turn)),
    "self_play.game": cc.game("joker", players=2, cards=2),
    "pictures.save.path": "picture.svg",
    # Patience.
    **{
        f"{name}.view": once(lambda: klondike().view(0))
        for name in ("hint", "safe_moves", "has_useful_move", "drag")
    },
    **{
        "auto_play.table": klondike,
        "solve.state": klondike,
        "drag.source": "column 1",
        "destination": "column 2",
    },
    # Words.
    **{"phase": "over", "ending": "draw", "key": "trump", "reason": "not_held"},
    **{"Language.move.move": DURAK.move("6C"), "Language.text.move": DURAK.move("6C")},
    **{"Language.cards.cards": ["AS"], "zone.name": "hand 1"},
    "Language.sheet.sheet": once(lambda: finished(match()).sheet),
    "Language.entry.entry": cc.TrackerEntry("play", 0, "6C"),
    "Language.question.tracker": tracker,
    "event": once(lambda: durak("6C").events(0)[-2]),
    "events": once(lambda: durak("6C").events(0)),
    "judged": cc.Reason("only"),
    "Language.review.review": once(lambda: cc.review(durak("6C"))),
    "claim.tricks": 1,
    # Learning.
    **{"actions": once(first_actions), "tensors": lambda: durak().view(0).tensor()},
    **{
        "VectorEnv.seat": None,
        "simulate.move": None,
        "network": network,
        "layers": lambda: network().layers,
        "Network.load.path": saved_network,
        "Weights.load.path": saved_weights,
        "train.path": "trained.safetensors",
        "observations": lambda: durak().view(0).tensor(),
        "views": lambda: [durak().view(0)],
        "agent": "player_0",
        "action": once(lambda: DURAK.deal(1).legal_moves()[0].id),
    },
    # Bridge.
    **{"deal": ENDING, "Deal.hands": ENDING, "dd_tables.deals": [ENDING], "Event.deals": None},
    **{"strain": "S", "declarer": "S", "solve.leader": "W", "contract": "1S", "tricks": 1},
    **{"Contract.text": "3NT", "Call.text": "1NT", "Constraint.text": "12+", "hand": None},
    **{"__contains__.card": "AS", "TrickTable.__getitem__.key": ("N", "S"), "difference": 420},
    **{"scores": [420, 50], "explain.auction": "1NT", "tables": 2, "Board.tables": dict},
    **{
        "board": 1,
        "record.table": 1,
        **{f"{name}.table": 1 for name in ("clear", "adjust", "switch")},
        **{"adjust.ns": 60, "adjust.ew": 40, "deals.tries": 9},
        "read_travellers.source": lambda: saved_file("in.csv", "Board,NS,EW,Score\n1,1,2,50"),
        "entrant": 1,
        "movement": once(lambda: bridge.teams(2)),
    },
    **{"analyse_play.board": board, "dumps.boards": board, "write.boards": board},
    **{"write.path": "boards.pbn", "from_state.state": bridge_ending, "numbered.deal": ENDING},
    "source": lambda: saved_file("boards.pbn", f'[Deal "{ENDING}"]'),
    **{"System.text": "[]\npass | nothing", "named.name": "weak_nt"},
    "System.load.path": lambda: saved_file("system.txt", "[]\npass | nothing"),
    "parse.text": f'[Deal "{ENDING}"]',
    "par.table": once(lambda: bridge.dd_table(ENDING, 1)),
    "TrickTable.tricks": once(lambda: dict(bridge.dd_table(ENDING, 1))),
    "worlds.view": once(lambda: BRIDGE.deal(1).view(0)),
    **{f"{name}.value": "N" for name in ("Seat", "Strain")},
    **{"Suit.value": "S", "Rank.value": 2, "Vulnerability.value": "NS"},
}


@dataclasses.dataclass(frozen=True)
class Call:
    """`subjects` make what a method is called on. For a function there is one, its module."""

    name: str
    subjects: list[Callable[[], object]] = dataclasses.field(repr=False)
    parameters: dict[str, inspect.Parameter] = dataclasses.field(repr=False)

    def sound_arguments(self):
        found = {}
        for name, parameter in self.parameters.items():
            parts = [*self.name.split("."), name]
            endings = (".".join(parts[start:]) for start in range(len(parts)))
            if key := next((ending for ending in endings if ending in SOUND), None):
                found[name] = SOUND[key]() if callable(SOUND[key]) else SOUND[key]
            else:
                assert parameter.default is not parameter.empty, f"SOUND lacks {self.name}.{name}"
        return found

    def make(self, subject, arguments):
        named = dict(arguments)
        by_place = [
            named.pop(name)
            for name, parameter in self.parameters.items()
            if parameter.kind is parameter.POSITIONAL_ONLY
        ]
        return getattr(subject, self.name.rpartition(".")[2])(*by_place, **named)


def _parameters(function):
    found = inspect.signature(function).parameters.values()
    return {each.name: each for each in found if each.kind is not each.VAR_KEYWORD}


def _is_made_by_users(kind):
    """The rest are results and errors, which only hold what they are given."""
    is_record = dataclasses.is_dataclass(kind) and not hasattr(kind, "__post_init__")
    is_handed_out = kind in (cc.Move, cc.State, cc.View, bots.Bot, words.Language, rl.Weights)
    return not (is_record or is_handed_out or issubclass(kind, BaseException | tuple | list))


def _methods(kind):
    """Those that we wrote."""
    for name in dir(kind):
        owner = next((base for base in kind.__mro__ if name in vars(base)), object)
        is_public = not name.startswith("_") or name in ("__call__", "__getitem__", "__contains__")
        is_ours = owner.__module__.startswith("cardcore")
        if is_public and is_ours and inspect.isroutine(getattr(kind, name, None)):
            yield name


def _found():
    subjects = {type(makers[0]()): makers for makers in SUBJECTS}
    for module in MODULES:
        for name in module.__all__:
            thing = getattr(module, name)
            is_class = inspect.isclass(thing)
            if is_class and (thing in (bots.Bot, cc.Rules, cc.Table) or issubclass(thing, dict)):
                continue
            if inspect.isroutine(thing) or (is_class and _is_made_by_users(thing)):
                taken = _parameters(
                    (lambda value, /: 0) if hasattr(thing, "__members__") else thing
                )
                yield Call(f"{module.__name__}.{name}", [lambda module=module: module], taken)
            if is_class and thing not in subjects:
                needy = [m for m in _methods(thing) if len(_parameters(getattr(thing, m))) > 1]
                assert not needy, f"SUBJECTS lacks a {name}, for {needy}"
    for kind, makers in subjects.items():
        subject = makers[0]()
        for name in _methods(kind):
            yield Call(f"{kind.__name__}.{name}", makers, _parameters(getattr(subject, name)))


CALLS = list(_found())
