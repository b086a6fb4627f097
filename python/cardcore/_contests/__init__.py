"""Bots over many deals or matches: `simulate`, `arena` and `tournament`."""
