"""PBN's import form, and the ways in which real files stray from it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cardcore._errors import ParseError, shown
from cardcore.bridge._files.pbn_sections import Sections
from cardcore.bridge._files.pbn_tidy import tidy_record
from cardcore.bridge._files.record import (
    LONGEST_BOARD,
    MANDATORY,
    SPELLINGS,
    TOO_LONG,
    Record,
    Remark,
    spelt,
)

_LONGEST_PARAGRAPH = 1 << 14
_MOST_TAGS = 1000
_UNCLOSED = "The comment that starts here with { is never closed."

_PLAIN_TAG = re.compile(r'\[(\w+) "([^"\\]*)"\]')
_TAG = re.compile(r'\[\s*(\w+)\s*"((?:\\.|[^"\\])*)"\s*\]')
# With curly quotes, or with quotes and backslashes that should have been escaped.
_LOOSE_TAG = re.compile(r"""\[\s*(\w+)\s*["“„]((?:\\.|[^\\])*?)\\??["”“]\s*\]""")
_TAG_START = re.compile(r'\[\s*(?:\w+\s*(?:"[^"]*"\s*)?)?')
_SPECIAL = re.compile(r'[\[{;]|"(?:\\.|[^"\\]){0,1000}"|"[^"]*"')
_ESCAPE = re.compile(r'\\(["\\])')


def _paragraphs(chunks: Iterable[str]) -> Iterator[tuple[str, int, bool]]:
    """Whole lines with their ends, the number of the first, and whether an empty one follows."""
    rest, number = "", 1
    for chunk in chunks:
        *whole, rest = (rest + chunk).split("\n\n")
        for paragraph in whole:
            yield paragraph + "\n", number, True
            number += paragraph.count("\n") + 2
        if len(rest) > _LONGEST_PARAGRAPH and (end := rest.rfind("\n", 0, -1) + 1):
            yield rest[:end], number, False
            rest, number = rest[end:], number + rest.count("\n", 0, end)
        if len(rest) > LONGEST_BOARD:
            raise ParseError(f"The line has over {LONGEST_BOARD:,} characters.", number)
    yield rest + "\n", number, False


def records(chunks: Iterable[str]) -> Iterator[Record | Remark]:
    reader = _Reader()
    # A tidy paragraph is a whole board only if the next one starts another.
    held: tuple[Record, str, int] | None = None
    for paragraph, number, is_whole in _paragraphs(chunks):
        tidy = tidy_record(paragraph) if is_whole else None
        if held and tidy:
            reader.last_values |= held[0].tags
            yield held[0]
        elif held:
            reader.read_lines(held[1] + "\n", held[2])
        held = (tidy, paragraph, number) if tidy and reader.make_way() else None
        if held is None:
            reader.read_lines(paragraph + "\n" * is_whole, number)
        yield from reader.ready
        reader.ready.clear()
    reader.finish()
    yield from reader.ready


class _Part:
    """A tag with the text under it, and the comments near it."""

    __slots__ = ("comments", "fault", "line", "name", "text", "value")

    def __init__(self, name: str, value: str, line: int) -> None:
        self.name, self.value, self.line = name, value, line
        # Each piece has its line, and whether a blank line came first.
        self.text: list[tuple[str, int, bool]] = []
        self.comments: list[str] = []
        self.fault: tuple[str, int] | None = None


class _Reader:
    """Blank lines should part boards, but files lack them or have too many. So a paragraph starts
    a new board only if it repeats a tag, and a board's first tag always does when it comes again.
    """

    def __init__(self) -> None:
        self.ready: list[Record | Remark] = []
        self.parts: list[_Part] = []
        self.names: set[str] = set()
        self.paragraph_start = 0
        self.after_blank = False
        self.comment: list[str] | None = None
        self.comment_line = 0
        # Comments that wait for a tag to go with.
        self.early_comments: list[str] = []
        self.open_tag = ""
        self.last_values: dict[str, str] = {}
        self.copied: dict[str, str] = {}
        self.characters = 0

    def make_way(self) -> bool:
        """Ends the board so far for a paragraph with a deal, if that can stand by itself."""
        if self.comment is not None or self.open_tag or self.early_comments:
            return False
        if "Deal" in self.names and self.after_blank:
            self.close(len(self.parts))
        return not self.parts and not self.copied

    def read_lines(self, text: str, first: int) -> None:
        for number, line in enumerate(text.split("\n")[:-1], first):
            self.read(line, number)
            if self.parts or self.comment or self.early_comments:
                self.characters += len(line) + 1
            if self.characters > LONGEST_BOARD:
                if self.comment is not None:
                    raise ParseError(_UNCLOSED, self.comment_line)
                raise ParseError(TOO_LONG, self.parts[0].line if self.parts else number)

    def read(self, line: str, number: int) -> None:
        if self.comment is None and not self.open_tag:
            if plain := _PLAIN_TAG.fullmatch(line):
                return self.add_tag(plain[1], plain[2], number)
            if not line or line.isspace():
                self.after_blank = True
                return None
            if line.lstrip()[0] == "%":
                return None
            is_title = not self.parts and line.lstrip()[0] not in "[{;" and '"' not in line
            if is_title or not _SPECIAL.search(line):
                return self.add_text(line, number)
        line, self.open_tag = f"{self.open_tag} {line}" if self.open_tag else line, ""
        at = 0
        while at <= len(line):
            at = (
                self.read_comment(line, at)
                if self.comment is not None
                else self.read_on(line, at, number)
            )
        return None

    def read_comment(self, line: str, at: int) -> int:
        end = line.find("}", at)
        end = len(line) if end < 0 else end
        lines = self.comment or []
        lines.append(line[at:end].rstrip())
        self.comment = lines if end == len(line) else None
        if self.comment is None:
            self.add_comment("\n".join(lines))
        return end + 1

    def read_on(self, line: str, at: int, number: int) -> int:
        """Reads up to the next tag or comment, and that too. Returns where it stopped."""
        special = next((found for found in _SPECIAL.finditer(line, at) if len(found[0]) == 1), None)
        end = special.start() if special else len(line)
        if text := line[at:end].strip():
            self.add_text(text, number)
        rest_start = end + 1
        if special is None:
            return rest_start
        if special[0] == "{":
            self.comment, self.comment_line = [], number
            return rest_start
        if special[0] == ";":
            self.add_comment(line[rest_start:])
        elif tag := _TAG.match(line, end) or _LOOSE_TAG.match(line, end):
            self.add_tag(tag[1], _ESCAPE.sub(r"\1", tag[2]), number)
            return tag.end()
        elif len(line) - end < 1000 and _TAG_START.fullmatch(line.rstrip(), end):
            self.open_tag = line[end:].strip()
        else:
            self.add_broken_tag(line[end:], number)
        return len(line) + 1

    def add_comment(self, text: str) -> None:
        is_attached = self.parts and not self.after_blank
        if text.strip():
            (self.parts[-1].comments if is_attached else self.early_comments).append(
                text.strip("\n") if "\n" in text else text.strip()
            )

    def add_text(self, text: str, number: int) -> None:
        if text.rstrip().endswith('"]'):
            self.add_broken_tag(text, number)
        elif self.parts:
            self.parts[-1].text.append((text, number, self.after_blank))

    def add_broken_tag(self, text: str, number: int) -> None:
        name = re.match(r"\[?\s*(\w*)", text)
        known = name[1] if name and name[1].lower() in SPELLINGS else ""
        if not known and '"' not in text:
            # Such as a title in brackets.
            if self.parts:
                self.parts[-1].text.append((text, number, True))
            return
        self.add_tag(known or f"line {number}", "?", number)
        self.parts[-1].fault = (
            f'Cannot read {shown(text.strip())} as a tag: write [Name "value"].',
            number,
        )

    def add_tag(self, name: str, value: str, number: int) -> None:
        name = spelt(name)
        if self.after_blank:
            self.paragraph_start, self.after_blank = len(self.parts), False
        if name in self.names and name != "Note":
            earlier = self.parts[: self.paragraph_start]
            if earlier and all(part.name != name for part in self.parts[self.paragraph_start :]):
                self.close(self.paragraph_start)
            elif name in (self.parts[0].name, "Board", "Deal"):
                self.close(len(self.parts))
        if len(self.parts) >= _MOST_TAGS:
            words = f"The board that starts here has over {_MOST_TAGS:,} tags."
            raise ParseError(words, self.parts[0].line)
        self.parts.append(part := _Part(name, value, number))
        self.names.add(name)
        if self.early_comments:
            part.comments, self.early_comments = self.early_comments, []

    def finish(self) -> None:
        if self.open_tag:
            self.add_broken_tag(self.open_tag + '"', self.parts[-1].line if self.parts else 1)
        if self.comment is not None:
            raise ParseError(_UNCLOSED, self.comment_line)
        if self.parts:
            self.parts[-1].comments += self.early_comments
            self.close(len(self.parts))

    def close(self, count: int) -> None:
        """Makes a record of the first so many parts."""
        parts, self.parts = self.parts[:count], self.parts[count:]
        self.names, self.paragraph_start = {part.name for part in self.parts}, 0
        self.characters = 0
        record = Record(parts[0].line)
        record.in_columns = True
        sections = Sections(record)
        for part in parts:
            record.comments += part.comments
            if part.fault:
                record.refuse(*part.fault)
            if part.name == "Note":
                sections.add_note(part.value, part.line)
            elif part.name not in record.lines:
                record.set(part.name, self.inherited(part), part.line)
            elif record.tags[part.name] != part.value.strip() or part.text:
                record.remarks.append(
                    Remark(f"The tag {part.name} comes again, and the first is kept.", part.line)
                )
                continue
            if part.text or part.name in ("Auction", "Play"):
                sections.read(part.name, part.text)
        sections.finish()
        record.tags = {
            name: value
            for name, value in (self.copied | record.tags).items()
            if value != "?" or name not in MANDATORY
        }
        # A heading of tags alone is no board, though later ones may inherit from it.
        if record.fault or record.lines.keys() & {"Deal", "Board", "Auction", "Contract", "Dealer"}:
            self.ready.append(record)
        else:
            self.ready += record.remarks

    def inherited(self, part: _Part) -> str:
        """The value # repeats the last one, and ##value stands until the tag comes again."""
        name, value = part.name, part.value
        self.copied.pop(name, None)
        if value == "#":
            value = self.last_values.get(name, "")
        elif value.startswith("##"):
            value = self.copied[name] = value[2:].strip()
        self.last_values[name] = value = value.strip()
        return value
