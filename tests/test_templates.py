"""What the formatter cannot promise of the templates and the stylesheets."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
TEMPLATES = sorted(ROOT.glob("templates/**/*.html"))
SPACE_BEFORE_A_STOP = re.compile(r"\s(?:\{% (?:if|for) [^%]*%\})*[,.;]\s")


def test_no_line_passes_120_characters():
    too_long = [
        f"{path}:{number}"
        for path in [*TEMPLATES, *ROOT.glob("static/css/*.css")]
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if len(line) > 120
    ]
    assert too_long == []


def test_no_space_comes_before_a_comma_or_a_full_stop():
    """djangofmt may part two adjacent template blocks. Inside a <span> it keeps them together."""
    found = [
        f"{path}: {slip}"
        for path in TEMPLATES
        for slip in SPACE_BEFORE_A_STOP.findall(path.read_text("utf-8"))
    ]
    assert found == []
