"""What bridge's pages for printing share: their style, and tables."""

import re
from collections.abc import Iterable

from cardcore.bridge._standings import Table
from cardcore.pictures._canvas import escaped

_STYLE = """
@page{size:A4;margin:10mm}
@media print{body{margin:0}}
.cc-print{font:10pt/1.3 Helvetica,Arial,sans-serif;color:#000;background:#fff;max-width:190mm;
margin:auto;print-color-adjust:exact}
.cc-print h1{font-size:16pt;margin:0 0 3mm}
.cc-print h2{font-size:11pt;margin:0 0 1mm}
.cc-print .red{color:#c4161c}
.cc-print table{border-collapse:collapse;font-variant-numeric:tabular-nums}
.cc-print caption{font-weight:700;text-align:left;padding:1mm 0}
.cc-print th,.cc-print td{text-align:right;padding:.3mm 1.5mm;white-space:nowrap}
.cc-print .words{text-align:left;white-space:normal;overflow-wrap:anywhere}
.cc-print thead{border-bottom:.2mm solid}
"""


def page(style: str, parts: Iterable[str]) -> str:
    return f'<style>{_STYLE}{style}</style><div class="cc-print">{"".join(parts)}</div>'


def document(title: str, body: str) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escaped(title)}</title></head><body>{body}</body></html>\n"
    )


def inked(text: object) -> str:
    """Escaped, with the red suits in red."""
    return re.sub("[♥♦]", r'<span class="red">\g<0></span>', escaped(text))


def table(cells: Table, kind: str) -> str:
    def row(texts: list[str], tag: str) -> str:
        marks = (' class="words"' * (at in cells.left) for at in range(len(texts)))
        inner = (f"<{tag}{m}>{inked(text)}</{tag}>" for m, text in zip(marks, texts, strict=True))
        return f"<tr>{''.join(inner)}</tr>"

    caption = cells.title and f"<caption>{inked(cells.title)}</caption>"
    body = "".join(row(texts, "td") for texts in cells.rows)
    head = f"<thead>{row(cells.columns, 'th')}</thead>"
    return f'<table class="{kind}">{caption}{head}<tbody>{body}</tbody></table>'
