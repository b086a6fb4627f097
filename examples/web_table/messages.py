"""What a browser may ask, and how it is refused."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter

# Any text that is not blank, and cannot break the line or reverse the text around it.
_ONE_LINE = r"^[^\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+$"
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=24, pattern=_ONE_LINE)]
Language = Literal["en", "ru"]


class Refused(Exception):
    """A request that changed nothing. `reason` is a code, and `text` is for whoever asked."""

    def __init__(self, reason: str, text: str = "") -> None:
        super().__init__(text or reason)
        self.reason, self.text = reason, text


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Open(_Strict):
    """Open a table, and take its first place. The `bots` are the numbers of other places."""

    type: Literal["open"]
    name: Name
    game: str
    options: dict[str, bool | int | str | None] = {}
    bots: list[int] = []
    level: int = 3
    turn_seconds: Annotated[int, Field(ge=1, le=3600)] | None = None


class Sit(_Strict):
    """Take the next free place."""

    type: Literal["sit"]
    name: Name
    table: str


class Watch(_Strict):
    """Follow a table from now on: as the holder of `token`, or with none as a spectator."""

    type: Literal["watch"]
    table: str
    token: str | None = None
    language: Language = "en"
    shape: Literal["landscape", "portrait"] = "landscape"
    # Whether the picture shows the cards that were seen to enter other hands.
    remember: bool = False


class Play(_Strict):
    """Make a move. `deal` and `at`, the view's clock, say what the player was looking at."""

    type: Literal["play"]
    move: str
    deal: int
    at: Annotated[int, Field(ge=0, le=10**9)]


class Next(_Strict):
    """Go on from this deal, which has ended."""

    type: Literal["next"]
    deal: int


class Concede(_Strict):
    """Give up this deal, or the whole match."""

    type: Literal["concede"]
    deal: int
    whole_match: bool = False


class Claim(_Strict):
    """End this deal by claiming so many of the tricks that are left."""

    type: Literal["claim"]
    deal: int
    at: int
    tricks: Annotated[int, Field(ge=0, le=13)]


class Consult(_Strict):
    """Ask for a hint on one's turn, or for a review of this deal once it has ended."""

    type: Literal["hint", "review"]
    deal: int


Request = Open | Sit | Watch | Play | Next | Concede | Claim | Consult
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])
