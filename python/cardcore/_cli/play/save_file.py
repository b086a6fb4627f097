"""What `play` saves: an ordinary saved game, with the company under "play"."""

from __future__ import annotations

import dataclasses
import json
from pathlib import Path
from typing import Any

import cardcore as cc
from cardcore._cli.flags import usual_language
from cardcore._cli.keeping import load_plain_file
from cardcore._cli.play.company import Company
from cardcore._disk import naming_the_file


def saved_form(table: cc.State | cc.Match, company: Company) -> dict[str, Any]:
    return {**json.loads(table.to_json()), "play": dataclasses.asdict(company)}


def read_save(path: str) -> tuple[cc.State | cc.Match, Company]:
    table = load_plain_file(path)
    if not isinstance(table, cc.State | cc.Match):
        raise cc.OptionError(f"{path} follows a real table: 'cardcore advise' resumes it.")
    with naming_the_file("read", path):
        saved = json.loads(Path(path).read_bytes()).get("play", {})
    try:
        known = {f.name: saved[f.name] for f in dataclasses.fields(Company) if f.name in saved}
        company = dataclasses.replace(Company(language=usual_language()), **known)
        company.check(table.game)
    except (TypeError, cc.OptionError) as error:
        raise cc.ParseError(f"{path}: its 'play' cannot be read. {error}") from None
    return table, company
