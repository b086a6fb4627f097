"""The pages give the figures that the benchmarks noted."""

import pytest

import figures


@pytest.mark.parametrize("path", figures.PAGES, ids=lambda path: path.name)
def test_a_page_has_the_latest_figures(path):
    page = path.read_text(encoding="utf-8")
    assert figures.published(page) == page, "Run `python benches/figures.py`."
    cell = figures.TABLE.search(page)["rows"].split(" | ")[1]
    altered = page.replace(f" | {cell} | ", " | 1 | ", 1)
    assert altered != page == figures.published(altered)


def test_the_page_of_figures_has_every_noted_table_and_no_other():
    page = figures.PAGES[1].read_text(encoding="utf-8")
    names = [table["name"] for table in figures.TABLE.finditer(page)]
    assert sorted(names) == sorted(figures.read())
    assert len(names) == page.count("\n|---")
