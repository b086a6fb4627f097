"""Fuzzes one parser: `python fuzz pbn --seconds 600`. `make fuzz` does all of them.

Coverage guides the search through Python code. The Rust parsers get words and shapes to combine.
The corpus and one input for each distinct fault are kept in target/fuzz.
"""

import argparse
import hashlib
import sys
import time
import traceback
from pathlib import Path

import atheris

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests"))

with atheris.instrument_imports(include=["cardcore"]):
    import cardcore.bridge  # noqa: F401

from damage import damaged_json  # noqa: E402
from parsers import PARSERS  # noqa: E402


def place_of(error):
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}"


def fuzz(parser, folder, seconds):
    corpus, faults = folder / "corpus", folder / "faults"
    corpus.mkdir(parents=True, exist_ok=True)
    faults.mkdir(exist_ok=True)
    for text in parser.seeds():
        data = text.encode(errors="surrogateescape")
        (corpus / hashlib.sha1(data).hexdigest()).write_bytes(data)
    plain = [*parser.words.split(), "\n\n", "\r\n"]
    words = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in plain)
    (folder / "words").write_text("".join(f'"{word}"\n' for word in words))

    def try_input(data):
        began = time.process_time()
        try:
            parser.check(data)
            assert time.process_time() - began < parser.most_cpu_seconds, "too slow"
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A Rust panic is no Exception.
            if not (kept := faults / place_of(error)).exists():
                kept.write_bytes(data)
                traceback.print_exc()

    def mutate(data, most_bytes, seed):
        changed = damaged_json(data, seed) if parser.is_json and seed % 4 else None
        return changed[:most_bytes] if changed else atheris.Mutate(data, most_bytes)

    flags = {
        "max_total_time": seconds,
        "max_len": parser.most_bytes,
        "dict": folder / "words",
        "artifact_prefix": f"{faults}/",
        "timeout": 300,
        "report_slow_units": 300,
        "rss_limit_mb": 1024,
        "verbosity": 0,
        "print_final_stats": 1,
    }
    arguments = [sys.argv[0], str(corpus), *(f"-{name}={value}" for name, value in flags.items())]
    atheris.Setup(arguments, atheris.instrument_func(try_input), custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("parser", choices=PARSERS)
    command.add_argument("--seconds", type=int, default=600)
    chosen = command.parse_args()
    fuzz(PARSERS[chosen.parser], ROOT / "target" / "fuzz" / chosen.parser, chosen.seconds)
