"""From a file, however it was saved, to text with plain line ends."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO, Any

from cardcore._errors import OptionError, ParseError, shown

_CHUNK = 1 << 16
_MARKS = (
    *((codecs.BOM_UTF32_LE, "utf-32-le"), (codecs.BOM_UTF32_BE, "utf-32-be")),
    *((codecs.BOM_UTF16_LE, "utf-16-le"), (codecs.BOM_UTF16_BE, "utf-16-be")),
)
_DECLARED = re.compile(rb"(?im)^%.{0,60}charset\s*=\s*([\w-]{1,30})")
# A byte-order mark, a zero-width space and the old end-of-file mark.
_UNSEEN = "\ufeff\u200b\x1a\x00"


def chunks_of(file: IO[Any], encoding: str | None) -> Iterator[str]:
    data = file.read(_CHUNK)
    decoder, legacy = None, None
    if isinstance(data, bytes):
        legacy = _declared(data)
        try:
            b"a".decode(encoding or "ascii", "ignore")
            kind = codecs.getincrementaldecoder(encoding or _unicode_form(data))
        except (LookupError, TypeError, ValueError):
            raise OptionError(f"Unknown encoding {shown(encoding)}.") from None
        is_utf8 = encoding is None and _unicode_form(data) == "utf-8"
        decoder = kind("surrogateescape" if is_utf8 else "strict")
    lines = io.IncrementalNewlineDecoder(None, translate=True)
    while True:
        try:
            text = decoder.decode(data, final=not data) if decoder else data
        except UnicodeError as error:
            raise ParseError(f"It is not sound text: {error}.") from None
        if decoder and not _is_sound(text):
            legacy = legacy or _guessed(text.encode(errors="surrogateescape"))
            text = _mended(text, legacy or "cp1252")
        for sign in _UNSEEN:
            text = text.replace(sign, "")
        yield lines.decode(text, final=not data)
        if not data:
            return
        data = file.read(_CHUNK)


def _is_sound(text: str) -> bool:
    """Whether none of it stands for bytes that were not UTF-8."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _guessed(data: bytes) -> str | None:
    """A Western word has one or two high bytes in a row; a Russian word has nothing else."""
    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", data)]
    return "cp1251" if 2 * sum(run for run in runs if run > 2) > sum(runs) else None


def _mended(text: str, encoding: str) -> str:
    # Next to a stray byte, what passed for UTF-8 did so by chance.
    def mend(run: re.Match[str]) -> str:
        data = run[0].encode(errors="surrogateescape")
        return run[0] if _is_sound(run[0]) else data.decode(encoding, "replace")

    return re.sub("[^\x00-\x7f]+", mend, text)


def _unicode_form(head: bytes) -> str:
    for mark, name in _MARKS:
        if head.startswith(mark):
            return name
    even, odd = head[0:400:2].count(0), head[1:400:2].count(0)
    if max(even, odd) > len(head[:400]) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _declared(head: bytes) -> str | None:
    """The 8-bit encoding that a PBN header names. Latin-1 is named by habit: it is no sign."""
    try:
        found = _DECLARED.search(head, 0, 2000)
        name = codecs.lookup(found[1].decode()).name if found else "ascii"
    except LookupError:
        return None
    return name if name.startswith(("cp", "koi8", "iso8859")) and name != "iso8859-1" else None
