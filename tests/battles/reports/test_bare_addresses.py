import re

import pytest

from battles.posts.blocks import Line
from battles.posts.styles import STYLES


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("name", ["www.umber.example", "(WWW.a.b)", "Lord www.1.example"])
def test_no_post_holds_the_www_that_starts_a_link(style, name):
    """GitHub-flavoured Markdown links `www.` and all up to the next space, seen or unseen."""
    written = STYLES[style].write(Line(name))
    assert not re.search(r"www\.", written, re.IGNORECASE)
    assert name in written.replace("\u200b", "")
