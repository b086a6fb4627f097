"""A second reading of the rules, against which the engine is compared move for move.

It is written from the rule texts alone and imports nothing from cardcore, so that the two do not
share mistakes. It is meant to be plain, not fast.
"""
