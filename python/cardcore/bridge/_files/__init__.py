"""Reading and writing PBN and LIN."""

from __future__ import annotations

import dataclasses
import io
import itertools
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import IO, Any, Literal, TypeAlias

from cardcore._disk import naming_the_file, write_atomically
from cardcore._errors import CardcoreError, OptionError, ParseError, shown
from cardcore.bridge._board import Board
from cardcore.bridge._files import lin_reader, lin_writer, pbn_reader, pbn_writer
from cardcore.bridge._files.decoding import chunks_of
from cardcore.bridge._files.record import Record, Remark, board_of

Source: TypeAlias = "str | os.PathLike[str] | IO[Any]"
Errors: TypeAlias = Literal["raise", "skip"]
Format: TypeAlias = Literal["pbn", "lin"]

# The format must show within so many characters.
_LONGEST_PREAMBLE = 1 << 20
_NEITHER = "It is neither PBN nor LIN: it has no tag such as [Deal ...] or md|."
_SIGNS = re.compile(rf"(?P<pbn>\[\s*\w{{1,99}}\s*[\"“„])|{lin_reader.OPENING.pattern}", re.I)


class ParseWarning(UserWarning):
    """Part of a file was passed over. `line` is where."""

    line: int | None = None


def read(source: Source, *, errors: Errors = "raise", encoding: str | None = None) -> list[Board]:
    """Every board of a PBN or LIN file, told apart by content. It takes a path or an open file.

    A board that cannot be true is a `ParseError` that names the file, line, board and cause. With
    `errors="skip"` it is a `ParseWarning` instead, and the other boards are kept.
    """
    return list(stream(source, errors=errors, encoding=encoding))


def parse(text: str | bytes, *, errors: Errors = "raise") -> list[Board]:
    """As `read`, from the content of a file."""
    if not isinstance(text, str | bytes):
        raise OptionError(f"parse takes text or bytes, not {shown(text)}.")
    return read(io.StringIO(text) if isinstance(text, str) else io.BytesIO(text), errors=errors)


def stream(
    source: Source, *, errors: Errors = "raise", encoding: str | None = None
) -> Iterator[Board]:
    """As `read`, but one board at a time, in little memory however big the file is."""
    if errors not in ("raise", "skip"):
        raise OptionError(f"errors must be 'raise' or 'skip', not {shown(errors)}.")
    if isinstance(source, str) and "\n" in source:
        raise OptionError("This takes the path of a file. To read its content, use bridge.parse.")
    return _stream(source, errors, encoding)


def _stream(source: Any, errors: Errors, encoding: str | None) -> Iterator[Board]:
    if hasattr(source, "read"):
        yield from _boards(
            chunks_of(source, encoding), str(getattr(source, "name", "The text")), errors
        )
    else:
        with naming_the_file("read", source), open(source, "rb") as file:
            yield from _boards(chunks_of(file, encoding), os.fsdecode(source), errors)


def _boards(chunks: Iterator[str], name: str, errors: Errors) -> Iterator[Board]:
    def placed(words: object, line: int | None, board: str = "") -> str:
        return f"{name}{f', line {line}' if line else ''}{board}: {words}"

    def warn(message: str, line: int | None) -> None:
        warning = ParseWarning(message)
        warning.line = line
        warnings.warn(warning, stacklevel=5)

    try:
        count = 0
        for item in _records(chunks):
            if isinstance(item, Remark):
                warn(placed(item.words, item.line), item.line)
                continue
            count += 1
            label = f", board {item.tags.get('Board', '')[:20] or f'{count} of the file'}"
            try:
                board = board_of(item)
            except ParseError as error:
                if errors == "raise":
                    raise _Placed(placed(error, error.line, label), error.line) from None
                warn(placed(error, error.line, label) + " The board is skipped.", error.line)
                continue
            for remark in item.remarks:
                warn(placed(remark.words, remark.line, label), remark.line)
            yield board
    except ParseError as error:
        words = str(error) if isinstance(error, _Placed) else placed(error, error.line)
        raise ParseError(words, error.line) from None


class _Placed(ParseError):
    """An error that already names its file."""


def _records(chunks: Iterator[str]) -> Iterator[Record | Remark]:
    format, head = _sniffed(chunks)
    records = pbn_reader.records if format == "pbn" else lin_reader.records
    return records(itertools.chain([head], chunks))


def _sniffed(chunks: Iterator[str]) -> tuple[Format, str]:
    """The format, and the text that was read to tell it. A file with nothing in it is PBN."""
    head = ""
    for chunk in chunks:
        head += chunk
        for sign in _SIGNS.finditer(head):
            if not head.startswith("%", head.rfind("\n", 0, sign.start()) + 1):
                return "pbn" if sign["pbn"] else "lin", head
        if len(head) > _LONGEST_PREAMBLE:
            raise ParseError(_NEITHER)
    if re.sub(r"(?m)^%.*", "", head).strip():
        raise ParseError(_NEITHER)
    return "pbn", head


def format_of(path: str) -> Format:
    with naming_the_file("read", path), open(path, "rb") as file:
        return _sniffed(chunks_of(file, None))[0]


def dumps(boards: Board | Iterable[Board], format: Format = "pbn") -> str:
    """The boards as the text of a PBN 2.1 export file, or of a LIN file."""
    return "".join(_texts(boards, format))


def write(
    boards: Board | Iterable[Board], path: str | os.PathLike[str], format: Format | None = None
) -> None:
    """Write boards in UTF-8, in the format that the name ends in unless one is given.

    The file is replaced in one step, so a failure leaves the old one, and `boards` may be a
    `stream` of that same file.
    """
    with naming_the_file("write", path):
        ending = os.path.splitext(os.fsdecode(path))[1][1:]
        texts = _texts(boards, format or ending)
        write_atomically(os.path.realpath(path), (text.encode(errors="replace") for text in texts))


def _texts(boards: object, format: object) -> Iterator[str]:
    writers = {"pbn": pbn_writer, "lin": lin_writer}
    writer = writers.get(format.lower()) if isinstance(format, str) else None
    if writer is None:
        raise OptionError(
            f"The format, or the end of the name, must be 'pbn' or 'lin', not {shown(format)}."
        )
    yield writer.HEADER
    for count, board in enumerate(boards if isinstance(boards, Iterable) else [boards], 1):
        if not isinstance(board, Board):
            raise OptionError(f"Expected a Board, not {shown(board)}.")
        try:
            # It may have been changed since it was made.
            yield writer.text_of(dataclasses.replace(board), count)
        except CardcoreError as error:
            raise OptionError(f"Board {count} of those given cannot be written. {error}") from None
