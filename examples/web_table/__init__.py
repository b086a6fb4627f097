"""A card table in the browser, built on cardcore's public API with no code for any one game."""
