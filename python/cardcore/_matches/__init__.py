"""Matches: deals strung together, with a score sheet."""

from cardcore._matches.evening import Match, match
from cardcore._matches.sheet import Sheet

__all__ = ["Match", "Sheet", "match"]
