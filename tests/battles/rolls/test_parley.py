import re
from hashlib import sha256

import pytest

from battles.models import Remark
from battles.rolls.models import Roll
from battles.rolls.services.rolling import add_post, make_rolls
from battles.rolls.services.striking import strike_words
from battles.services.parley import remove_post
from battles.services.secrecy import hide_topic
from tests.audited import faults
from tests.cast import Api, fresh, refused

MARK = 'class="roll-in-post"'


@pytest.fixture
def topic(cast):
    return cast.battle().topic


def test_a_roll_is_set_into_the_post_in_its_place(cast, topic, browse):
    body = "**First**\r\n/roll 2d6 + 3 <i>Scouting</i>\r\nBetween\r\n\r\n/ROLL d4\r\nLast"
    pk = Api(cast.ned).do(f"topics/{topic.pk}/posts/new/", body=body)["id"]
    first, second = Api().read(f"rolls/?post={pk}")["results"]
    html = Remark.objects.get().html
    order = ["<strong>First", "&lt;i&gt;Scouting", f">{first['total']}</div>", "Between"]
    places = [html.index(it) for it in (*order, second["url"], "Last")]
    assert places == sorted(places)
    assert browse().get(topic.get_absolute_url()).text.count(MARK) == 2
    assert Roll.objects.first().phrase_digest == sha256(body.encode()).hexdigest()
    assert make_rolls(actor=cast.ned, roll="d6")[0].number == 3
    assert faults() == []


def test_typing_cannot_forge_a_roll(cast, topic):
    real = add_post(actor=cast.ned, topic=topic, body="/roll d20").html
    for body in (real, f"```roll-in-post\n{real}\n```", "[20](/rolls/1/){.roll-in-post}"):
        forged = add_post(actor=cast.ned, topic=topic, body=body).html
        assert not re.search(r"<[^>]*class=|<div", forged)
    assert Roll.objects.count() == 1


@pytest.mark.parametrize(
    ("body", "rolls"),
    [
        ("```\n/roll d6\n```", 0),
        ("~~~\n/roll d6", 0),
        ("- a\n  ```\n  /roll d6\n  ```", 0),
        ("Like so:\n\n    /roll d6", 0),
        ("> /roll d6", 0),
        ("`/roll d6`", 0),
        ("Type /roll d6\n/rolling hills\n/rolls/3/", 0),
        ("```\n/roll d6\n```\n/roll d6", 1),
        ("> You dare?\n/roll d6", 1),
        ("/roll d6\n---", 1),
        ("[a link\n/roll d6\n](http://example.org)", 1),
    ],
)
def test_which_lines_roll(cast, topic, body, rolls):
    html = add_post(actor=cast.ned, topic=topic, body=body).html
    assert Roll.objects.count() == html.count(MARK) == rolls
    before = html.partition(MARK)[0]
    assert all(before.count(f"<{it}") == before.count(f"</{it}>") for it in ("a", "blockquote"))


def test_a_bad_line_posts_and_rolls_nothing(cast, topic, browse):
    body = "Long words\n/roll d6\n/roll 2d"
    page = browse(cast.ned).post(f"/topics/{topic.pk}/posts/new/", {"body": body})
    assert (page.status_code, "Line 3" in page.text, "Long words" in page.text) == (400, True, True)
    with refused("forbidden"):
        add_post(actor=cast.reader, topic=topic, body="/roll d6")
    assert (Remark.objects.count(), Roll.objects.count()) == (0, 0)


def test_rolls_do_not_multiply_the_size_that_a_post_may_have(cast, topic):
    stretch = f"\n\n/roll d6\n\n[a]: http://example.org/{'x' * 1_000}\n\n" + "[a] " * 30
    with refused("too_large", "around its rolls"):
        add_post(actor=cast.ned, topic=topic, body="[a]: /short" + stretch * 2)
    assert (Remark.objects.count(), Roll.objects.count()) == (0, 0)


def test_a_removed_posts_rolls_stand(cast, topic, browse):
    post = add_post(actor=cast.ned, topic=topic, body="A slander\n/roll d6 Abuse")
    remove_post(post=post, **cast.by_staff)
    roll = Roll.objects.get()
    strike_words(roll=roll, **cast.by_staff)
    page = browse().get(topic.get_absolute_url()).text
    assert f"stands: it came to {roll.rolled.total}." in page
    assert ("slander" in page, fresh(post).html, faults()) == (False, "", [])


def test_a_struck_label_leaves_the_post_too(cast, topic):
    post = add_post(actor=cast.ned, topic=topic, body="/roll d6 Kept\nWords\n/roll d8 A slander")
    revision = fresh(topic).revision
    strike_words(roll=Roll.objects.last(), **cast.by_staff)
    post = fresh(post)
    assert post.body == "/roll d6 Kept\nWords\n/roll d8"
    assert (post.html.count(MARK), "Kept" in post.html, "slander" in post.html) == (2, True, False)
    assert fresh(topic).revision > revision


def test_a_roll_in_a_hidden_topic_changes_nothing_for_outsiders(cast, browse):
    topic = cast.battle(is_hidden=True).topic
    make_rolls(actor=cast.ned, roll="d6")
    own, idle = (f"rolls/members/{it.pk}/" for it in (cast.ned, cast.tywin))
    paths = ["rolls/", own, idle, f"{own}?topic={topic.pk}", f"rolls/?topic={topic.pk}"]
    reader, api = browse(cast.reader), Api(cast.reader)

    def as_an_outsider():
        read = [reader.get(f"/{it}").text + api.get(it).text for it in (*paths, "staff/log/")]
        return [re.sub(r'<input type="hidden"[^>]*>', "", it) for it in read]

    before, promised = as_an_outsider(), Api(cast.ned).read(f"rolls/next/?topic={topic.pk}")
    for member in (cast.ned, cast.tywin):
        add_post(actor=member, topic=topic, body="/roll d6 In the dark")
    hidden = Roll.objects.get(topic=topic, actor=cast.ned)
    strike_words(roll=hidden, **cast.by_staff)
    assert as_an_outsider() == before
    assert (hidden.number, hidden.commitment) == (1, promised["next_commitment"])
    assert [(it.pk, it.number) for it in make_rolls(actor=cast.ned, roll="d6")] == [(2, 2)]
    assert api.get(f"rolls/{hidden.pk}/").status_code == 404
    rival = browse(cast.tywin)
    assert f"?topic={topic.pk}" in rival.get(f"/{own}").text
    assert hidden.get_absolute_url() in rival.get(f"/{own}?topic={topic.pk}").text

    hide_topic(topic=topic, is_hidden=False, **cast.by_staff)
    assert api.read(f"rolls/{hidden.pk}/proof/")["hidden_topic"] == topic.pk
    add_post(actor=cast.ned, topic=topic, body="/roll d6")
    assert (Roll.objects.get(pk=3).number, faults()) == (3, [])


def test_a_topic_that_is_hidden_later_leaves_only_the_number(cast, topic, browse):
    add_post(actor=cast.ned, topic=topic, body="/roll d977 In the open")
    hide_topic(topic=topic, is_hidden=True, **cast.by_staff)
    own, roll = f"rolls/members/{cast.ned.pk}/", Roll.objects.get()
    page = browse().get(f"/{own}").text
    assert "Roll 1 was made in a topic that is now hidden" in page
    assert not any(it in page + browse().get("/rolls/").text for it in ("d977", "In the open"))
    assert (Api().read(own)["withheld"], Api().read("rolls/")["results"]) == ([1], [])
    assert browse().get(roll.get_absolute_url()).status_code == 404
    assert "In the open" in browse(cast.tywin).get(f"/{own}").text
