"""Reads the name of a zone, such as "hand 2"."""

import re

NUMBER = re.compile("[0-9]{1,9}")
OWNED = ("hand", "dummy", "face down", "passed", "buried", "taken", "pile", "shop")


def kind_and_number(zone: str | None) -> tuple[str, int | None]:
    kind, _, number = (zone or "").rpartition(" ")
    return (kind, int(number)) if NUMBER.fullmatch(number) else (zone or "", None)


def kind_of(zone: str | None) -> str:
    return kind_and_number(zone)[0]


def owner(zone: str | None) -> int | None:
    kind, number = kind_and_number(zone)
    return number if kind in OWNED else None
