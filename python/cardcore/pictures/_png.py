"""An SVG picture as a PNG, drawn by resvg in a font that comes with the `png` extra."""

import re

from cardcore import _core
from cardcore._errors import MissingExtra, OptionError

# It has Latin, Greek and Cyrillic letters, and the signs of the suits.
_FONT = "Source Sans 3"
_MIN_WIDTH, _MAX_WIDTH = 16, 8192
# Each takes four bytes while the image is drawn.
_MAX_PIXELS = 100_000_000


def render(svg: str, width: int) -> bytes:
    width = _core.whole_number(width, "width", _MIN_WIDTH, _MAX_WIDTH)
    across, down = map(int, re.findall(r'viewBox="0 0 (\d+) (\d+)"', svg)[0])
    if width * width * down / across > _MAX_PIXELS:
        raise OptionError(
            f"At a width of {width} this picture would have over {_MAX_PIXELS:,} pixels. "
            f"Give a width of at most {int((_MAX_PIXELS * across / down) ** 0.5)}."
        )
    try:
        import fontpkg_source_sans_3 as font  # type: ignore[import-untyped]
        import resvg_py
    except ImportError as cause:
        advice = 'In a clone of cardcore, run: pip install ".[png]"'
        raise MissingExtra(f"A PNG needs the package {cause.name}. {advice}") from cause
    # The system's fonts are only a fallback, for names in other scripts.
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        width=width,
        font_dirs=[str(font.ROOT)],
        style_sheet=f"text {{ font-family: '{_FONT}' }}",
    )
