"""The crawl in test_accessibility.py is only as good as what layout.js can see."""

import pytest

from tests.browser.layout import layout_faults
from tests.browser.steps import PHONE

pytestmark = pytest.mark.browser

WIDE_TABLE = f"<table><tr>{'<td>1,000,000</td>' * 9}</table>"
NARROW = '<p style="width: 20px; white-space: nowrap">Oldtown'
FAULTS = {
    '<p style="display: flex; overflow-wrap: anywhere"><b>Oldtown</b>'
    '<i style="flex: 0 0 95%">held</i>': {"a word is broken"},
    '<p style="word-break: break-all; width: 330px">The long march to the far '
    "Mountainsofthemoonandstars": {"a word is broken"},
    NARROW: {"text leaves its box"},
    # Only a long name does this.
    '<p style="display: flex"><b>Stark</b>': {"text leaves its box", "the page scrolls sideways"},
    f'<div style="overflow: auto">{WIDE_TABLE}</div>': {"a table hides a column"},
    "<table><thead><tr><th>House<th hidden>Held by</table>": {"a table hides a column"},
    f'<span style="border: 1px solid">{"Waiting for staff " * 5}</span>': {"a box is split"},
    '<p style="display: flex">None. <a href="#">Add one</a>.': {"a line is split"},
    f"<details><summary>More</summary>{NARROW}": {"text leaves its box"},
    "<p>Stark marches on Winterfell, by a well-trodden road.": set(),
}


def test_each_kind_of_fault_is_found_and_the_page_is_left_as_it_was(chromium):
    page = chromium.new_page(viewport=PHONE)
    for html, kinds in FAULTS.items():
        page.set_content(f'<!DOCTYPE html><main style="overflow-wrap: break-word">{html}')
        before = page.content()
        assert {kind for kind, _ in layout_faults(page)} == kinds, html
        assert (page.content(), page.viewport_size) == (before, PHONE)
    page.close()
