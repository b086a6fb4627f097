"""Files: errors that name them, and writes that are whole or not at all."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable, Iterator

from cardcore._errors import FileError, MissingFile, OptionError, shown


@contextlib.contextmanager
def naming_the_file(verb: str, path: object) -> Iterator[None]:
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise OptionError(f"Expected the path of a file, not {shown(path)}.")
    try:
        yield
    except UnicodeEncodeError:
        raise OptionError(f"No file can be named {shown(path)}.") from None
    except FileError:
        raise
    except OSError as error:
        kind = MissingFile if isinstance(error, FileNotFoundError) else FileError
        failure = kind(f"Cannot {verb} {os.fsdecode(path)}: {error.strerror or error}.")
        failure.errno = error.errno
        raise failure from error


def write_atomically(path: str, pieces: Iterable[bytes]) -> None:
    if os.path.exists(path) and not os.path.isfile(path):
        raise OSError("it is not a plain file")
    draft = os.path.join(os.path.dirname(path), f".cardcore-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            # A save holds hidden cards, so a file that was private stays so.
            with contextlib.suppress(FileNotFoundError):
                os.chmod(draft, os.stat(path).st_mode)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)
