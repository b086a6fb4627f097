"""Whatever a public call is given, it works or raises one of our errors and changes nothing.

A panic in Rust is no `Exception`, so nothing here can let one pass.
"""

import decimal
import enum
import fractions
import functools
import io
import re
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import cardcore as cc
from cardcore import bots, bridge, rl
from public_calls import CALLS, DURAK, durak, finished, klondike, match, started
from tables import EVERY_INFO

NAN, HUGE, ODD_TEXT = float("nan"), 10**5000, "²\0\ud800"


def nested(depth):
    return functools.reduce(lambda inner, _: [inner], range(depth), [])


def closed(thing):
    with thing:
        return thing


# Each makes its value afresh, since a call may change it or use it up.
ODD = {
    **{repr(value): lambda value=value: value for value in (None, True, 0, -1, 2**31, 2**64, 1.5)},
    **{ascii(value): lambda value=value: value for value in (NAN, -1e999, "", ODD_TEXT, b"AS")},
    "a huge number": lambda: HUGE,
    "long text": lambda: "9" * 5000,
    "an object": object,
    "a class": lambda: bots.Random,
    "an empty list": list,
    "a list of odd things": lambda: [None, NAN],
    "a list of huge numbers": lambda: [HUGE, HUGE],
    "a deep list": functools.cache(lambda: nested(3000)),
    "a dict": lambda: {HUGE: HUGE, "kind": 1, "text": None},
    "an array": lambda: np.zeros((2, 2)),
    "an array of one": lambda: np.array(1),
    "a finished deal": lambda: finished(durak()),
    "a finished deal's view": functools.cache(lambda: finished(durak()).view(0)),
    "another game's move": lambda: cc.game("bridge").move("7NT"),
    "a spectator's view": lambda: durak().view(None),
    "the view of a seat that may not act": lambda: durak().view(1),
    "another game's view": lambda: klondike().view(0),
    "a finished match": lambda: finished(match()),
    "a tracker": lambda: DURAK.track(0),
    "unknown hands": lambda: bridge.Deal([None] * 4),
    "an empty board": bridge.Board,
    "another game's step": lambda: rl.VectorEnv(cc.game("hearts"), 1).reset(),
    "an executor that was shut down": lambda: closed(ThreadPoolExecutor(1)),
    "a closed file": lambda: closed(io.BytesIO()),
    "a spent iterator": lambda: iter([]),
    "a decimal NaN": lambda: decimal.Decimal("NaN"),
    "a huge fraction": lambda: fractions.Fraction(HUGE, 3),
    "numpy's NaN": lambda: np.float32("nan"),
    "numpy's largest": lambda: np.uint64(2**64 - 1),
    "a range": lambda: range(-3, 3),
    "a slice": lambda: slice("a", None),
    "a complex number": lambda: 1j,
}

# The numbers between would be taken, and keep a call busy for as long as was asked.
NUMBERS = st.integers(max_value=5) | st.integers(min_value=2**31)
# With no slash or dots alone, text that is taken for a path stays in the test's folder.
LETTERS = st.characters(exclude_characters="/\\") | st.sampled_from("AKT6SCN♠ :.-+1\ud800")
PLAIN = st.none() | st.booleans() | NUMBERS | st.floats() | st.text(LETTERS) | st.binary()
VALUES = st.recursive(
    PLAIN,
    lambda inner: (
        st.lists(inner, max_size=4) | st.tuples(inner, inner) | st.dictionaries(PLAIN, inner)
    ),
    max_leaves=5,
)
ANYTHING = VALUES | st.sampled_from(list(ODD)).map(lambda odd: ODD[odd]())

# Python and numpy refuse these for themselves, and say why.
PYTHONS_OWN = re.compile(
    "limit .4300.* for integer string conversion|recursion depth exceeded while getting the repr"
    "|truth value of an array|iteration over a 0-d array|operation on closed file"
)

WITH_ARGUMENTS = [call for call in CALLS if call.parameters]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    warnings.simplefilter("ignore", bridge.ParseWarning)


def use(result):
    """What was accepted must not fail obscurely later, far from its cause."""
    if isinstance(result, Iterator):
        result = list(result)
    repr(result), str(result)
    if isinstance(result, bridge.Board):
        result.number, result.players, result.score, bridge.dumps(result, "lin")
    elif isinstance(result, cc.Game):
        result.deal(1).view(0).to_dict()
    elif isinstance(result, cc.Match):
        result.view(0).to_dict(), result.to_json()
    elif hasattr(result, "reset"):
        started(result)


def refusals_of(call, subject):
    """An index and an enum's value are refused as Python's own are."""
    if call.name.endswith("__getitem__"):
        return cc.CardcoreError, IndexError, TypeError
    is_enum = isinstance(getattr(subject, call.name.rpartition(".")[2]), enum.EnumMeta)
    return ValueError if is_enum else cc.CardcoreError


def is_refused(trial, allowed=cc.CardcoreError):
    try:
        trial()
    except Exception as error:
        if not isinstance(error, allowed) and not PYTHONS_OWN.search(str(error)):
            raise
        words = str(error)
    else:
        return False
    assert " " in words, "The error says nothing."
    return True


def try_call(call, subject, changes):
    record = getattr(subject, "to_json", lambda: None)
    before, arguments = record(), call.sound_arguments() | changes
    if is_refused(lambda: use(call.make(subject, arguments)), refusals_of(call, subject)):
        assert record() == before


def run_all(trials):
    """It reports every fault, not only the first: those of one kind are then seen together."""
    faults = []
    for name, trial in trials:
        try:
            trial()
        except Exception as error:
            faults.append(f"{name}: {type(error).__name__}: {error!s:.100}")
    assert not faults, "\n".join(faults)


def test_the_sound_arguments_are_sound():
    """Otherwise an odd one might never be looked at."""
    too_soon = {"State.undo", "Match.undo", "Tracker.undo", "Tracker.drew", "Tracker.saw"}
    too_soon |= {"State.claim", "Match.claim"}

    def make(call):
        use(call.make(call.subjects[0](), call.sound_arguments()))

    trials = ((c.name, functools.partial(make, c)) for c in CALLS if c.name not in too_soon)
    run_all(trials)


def test_a_stale_object_refuses_clearly():
    trials = (
        (call.name, functools.partial(try_call, call, make(), {}))
        for call in CALLS
        for make in call.subjects
    )
    run_all(trials)


@pytest.fixture
def odd_ones(sized):
    plain = (
        "None",
        "-1",
        "nan",
        ascii(ODD_TEXT),
        "a huge number",
        "a dict",
        "a list of odd things",
    )
    stale = ("a finished deal's view", "an executor that was shut down", "a closed file")
    return sized((*plain, *stale), ODD)


def test_each_argument_in_turn_is_odd(odd_ones):
    trials = (
        (f"{call.name}({name}={odd})", functools.partial(try_call, call, subject(), changes))
        for odd in odd_ones
        for call in CALLS
        for subject in call.subjects[:1]
        for name in call.parameters
        for changes in [{name: ODD[odd]()}]
    )
    run_all(trials)


def try_option(make, game, name, value):
    is_refused(lambda: use(make(game, **{name: value})))


OPTIONS = [
    *((cc.game, info.id, name) for info in EVERY_INFO for name in (*info.options, "context")),
    *(
        (cc.match, info.id, name)
        for info in cc.games()
        for name in info.match_options
        if name not in info.options
    ),
]


def test_each_option_in_turn_is_odd(odd_ones):
    trials = (
        (f"{game}({name}={odd})", functools.partial(try_option, make, game, name, value))
        for odd, value in ((odd, ODD[odd]()) for odd in odd_ones)
        for make, game, name in OPTIONS
    )
    run_all(trials)


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def test_any_call_with_any_arguments(sized):
    @seeded(sized(150, 10_000))
    @given(st.data())
    def check(data):
        call = data.draw(st.sampled_from(WITH_ARGUMENTS))
        names = st.sampled_from(list(call.parameters))
        changes = data.draw(st.dictionaries(names, ANYTHING, min_size=1, max_size=2))
        try_call(call, data.draw(st.sampled_from(call.subjects))(), changes)

    check()


def test_any_option_with_any_value(sized):
    @seeded(sized(100, 5000))
    @given(st.sampled_from(OPTIONS), ANYTHING)
    def check(option, value):
        try_option(*option, value)

    check()
