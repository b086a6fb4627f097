"""Programs written against the public names keep working."""

import pytest

import public_names

PIN, NOW = public_names.pinned(), public_names.current()


def test_every_pinned_name_still_takes_every_call_that_it_took():
    assert public_names.broken(PIN, NOW) == []


def test_every_public_name_is_pinned():
    new = [f"{name}{signature}" for name, signature in NOW.items() if PIN.get(name) != signature]
    assert not new, "Run `make pin` if these are to last, or else make them private."


@pytest.mark.parametrize(
    ("new", "holds"),
    [
        ("(a, b=1, d=None, *, c=2, e=3)", True),
        ("(a=0, b=1, c=2)", True),
        ("(a, b=1)", False),
        ("(a, b=1, *, c=2, d)", False),
        ("(a, b=2, *, c=2)", False),
        ("(a, d=0, b=1, *, c=2)", False),
        ("(a, /, b=1, *, c=2)", False),
        ("(a, *, b=1, c=2)", False),
        ("(z, b=1, *, c=2)", False),
        ("", False),
    ],
)
def test_a_signature_may_only_gain_what_is_optional(new, holds):
    assert (public_names.broken({"f": "(a, b=1, *, c=2)"}, {"f": new}) == []) == holds
