"""Games in which each plays a card and the best takes the trick."""

from cardcore._catalog.info import GameInfo
from cardcore._catalog.options import choice, players, switch

HEARTS = GameInfo(
    "hearts",
    "Hearts",
    ("червы",),
    "hearts",
    (
        players(4, 4, default=4),
        choice("passing", "Where three cards are passed.", "left", "right", "across", "none"),
        choice("moon", "What taking all 26 points does.", "add", "subtract", "off"),
        switch("queen_breaks_hearts", "The queen of spades breaks hearts.", True),
        switch("must_break_hearts", "Hearts may not be led until they are broken.", True),
        switch("clean_first_trick", "No points may be played to the first trick.", True),
        switch("jack_of_diamonds", "The jack of diamonds counts -10.", False),
    ),
)
