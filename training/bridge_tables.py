"""Solves random deals, from which the bridge networks learn to estimate tricks.

Each line of the file is a deal and its table. A stopped run goes on from the last whole line.
"""

import sys
from pathlib import Path

from cardcore import bridge

DEALS = 3_000
FIRST_SEED = 1_000_000
STRAINS = ("C", "D", "H", "S", "NT")


def line_of(seed: int) -> str:
    deal = bridge.Deal.random(seed)
    table = bridge.dd_table(deal, threads=1)
    hands = (" ".join(map(str, deal[seat])) for seat in "NESW")
    tricks = " ".join(str(table[seat, strain]) for strain in STRAINS for seat in "NESW")
    return ",".join([*hands, tricks]) + "\n"


def main(path: Path) -> None:
    with path.open("a+", encoding="utf-8") as file:
        file.seek(0)
        solved = file.read()
        file.truncate(solved.rfind("\n") + 1)
        for number in range(solved.count("\n"), DEALS):
            file.write(line_of(FIRST_SEED + number))
            file.flush()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
