"""What players write is rendered once, to a bounded size."""

import pytest
from markdown_it import MarkdownIt

from battles.models import Offer, Remark
from battles.services import parley
from ledgers.models import Deal
from tests.cast import Api
from warroom.world.models import StaffLogEntry

WIDE_TABLE = "|a" * 250 + "\n" + "|-" * 250 + "\n" + "b\n" * 250
ONE_LINK_MANY_TIMES = f"[a]: http://example.org/{'x' * 5_000}\n\n" + "[a] " * 1_000


def forms(cast):
    """Each place where a player writes, with its other fields."""
    topic = f"topics/{cast.battle().topic.pk}"
    return [
        (f"{topic}/posts/new/", "body", {}),
        (f"{topic}/terms/new/", "text", {"outcome": "peace"}),
        (f"{topic}/challenges/new/", "text", {"stakes": "honour"}),
        ("houses/stark/deals/new/", "text", {"partner": "tully", "give_goods": {"gold": 1}}),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("words", [WIDE_TABLE, ONE_LINK_MANY_TIMES], ids=["table", "links"])
def test_words_that_would_swell_a_page_are_refused(cast, words):
    for address, field, rest in forms(cast):
        answer = Api(cast.ned).post(address, {field: words, **rest}).json()
        assert (answer.get("code"), list(answer.get("errors", ()))) == ("too_large", [field])
    assert [it.objects.count() for it in (Remark, Offer, Deal)] == [0, 0, 0]


def test_the_longest_ordinary_post_is_taken(cast):
    body = ("The **North** remembers, and *so* do I.\n\n" * 500)[:20_000]
    Api(cast.ned).do(forms(cast)[0][0], body=body)
    assert Remark.objects.get().html.count("<strong>North</strong>") == 488


@pytest.mark.slow
def test_reading_a_page_renders_nothing(cast, browse, monkeypatch):
    urls = [
        Api(cast.ned).do(address, **{field: f"**Word {number}**"}, **rest)["url"]
        for number, (address, field, rest) in enumerate(forms(cast))
    ]
    monkeypatch.delattr(MarkdownIt, "parse")
    for number, url in enumerate(urls):
        assert f"<strong>Word {number}</strong>" in browse().get(url.partition("#")[0]).text


def test_staff_remove_a_post_on_the_record(cast, browse):
    topic = cast.battle().topic
    post = parley.add_post(actor=cast.ned, topic=topic, body="A slander")
    address = f"posts/{post.pk}/remove/"
    assert address in browse(cast.staff).get(topic.get_absolute_url()).text
    assert address not in browse(cast.ned).get(topic.get_absolute_url()).text
    Api(cast.staff).do(address, reason="Out of character")
    page = browse().get(topic.get_absolute_url()).text
    assert ("A slander" in page, "Removed by maester" in page) == (False, True)
    assert topic.events.last().text == "Removed a post by ned: Out of character"
    assert StaffLogEntry.objects.first().reason == "Out of character"
    assert cast.ned.notices.filter(text__contains="removed your post").count() == 1
    assert Api(cast.staff).post(address, {"reason": "Again"}).json()["code"] == "stale"
