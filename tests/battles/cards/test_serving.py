"""A card is never stale, is drawn only when it must be, and tells nobody a secret."""

import re
from html import unescape

import pytest

from battles.cards import keeping, readings
from battles.cards.addresses import card_url, page_url
from battles.cards.readings import digest_of_rows
from battles.posts.styles import STYLES
from battles.services.secrecy import hide_topic
from ledgers.models import House
from ledgers.services import secrecy
from tests.battles.cards.reading import ask
from tests.lanes import full
from warroom.web.heavy import lanes
from warroom.world.lock import current_stamp, write_lock


@pytest.fixture
def subjects(cast, lists):
    return [cast.battle().topic, cast.stark, lists.with_both(), None]


def test_any_site_may_show_it_and_must_ask_again(cast, browse):
    answer = browse(cast.staff).get("/houses/stark/card.png?v=7")
    assert (answer["Content-Type"], answer.content[:4]) == ("image/png", b"\x89PNG")
    assert len(answer.content) < 25_000
    again = ask(cast.stark, if_none_match=answer["ETag"])
    assert (again.status_code, again.content) == (304, b"")
    for it in (answer, again):
        assert it["Cache-Control"] == "no-cache, max-age=0"
        assert it["Cross-Origin-Resource-Policy"] == "cross-origin"
        assert not it.cookies
        assert "Vary" not in it


@pytest.mark.slow
def test_an_unrelated_write_draws_nothing(cast, subjects, painted, django_assert_num_queries):
    etags = [ask(it)["ETag"] for it in subjects]
    cast.stock(cast.garrison(cast.tully), gold=9)
    for subject, etag in zip(subjects, etags, strict=True):
        assert ask(subject, if_none_match=etag).status_code == 304
        with django_assert_num_queries(1):
            assert ask(subject)["ETag"] == etag
    assert len(painted) == 4


def starks_name():
    name = House.objects.get(slug="stark").name
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1" id="{name}"/>'


def test_nor_does_it_lay_the_card_out_again(cast, monkeypatch):
    keeping.present_card("card", starks_name)
    monkeypatch.setattr(lanes, "MAX_UNDER_WAY", 0)  # so that a drawing would be refused
    for dice in (2, 3, 4):
        cast.rule(dice_per_roll=dice)
        assert keeping.present_card("card", starks_name).stamp == current_stamp()


def test_many_rows_are_compared_in_the_database_and_each_change_is_seen(cast, monkeypatch):
    monkeypatch.setattr(readings, "_FEW_ROWS", 1)
    with readings.noting_queries() as noted:
        list(House.objects.filter(strength__gt=0).values_list("name", "levy_cap", "notes"))
    queries = list(readings.condensed(noted))
    digests = {digest_of_rows(queries)}
    for change in ({"name": "Snow"}, {"levy_cap": 0}, {"notes": {"a": "b"}}, {"sea": 5}):
        House.objects.filter(pk=cast.stark.pk).update(**change)
        digests.add(digest_of_rows(queries))
    assert (len(digests), queries[0][0][:4]) == (4, "WITH")


@pytest.mark.slow
def test_every_query_of_the_map_can_be_compared_so(cast, monkeypatch):
    monkeypatch.setattr(readings, "_FEW_ROWS", 1)
    army = cast.army(cast.stark, 900)
    before = ask(None)["ETag"]
    cast.stock(army, men=5_000)
    assert ask(None)["ETag"] != before


def test_a_write_while_it_is_drawn_is_not_missed(cast, monkeypatch):
    def write_first(queries):
        cast.stock(cast.garrison(cast.stark), men=5)
        return digest_of_rows(queries)

    with monkeypatch.context() as patch:
        patch.setattr(keeping, "digest_of_rows", write_first)
        outdated = ask(cast.stark)
    assert ask(cast.stark).content != outdated.content


@pytest.mark.slow
def test_a_change_that_raises_no_revision_shows_at_once(cast, lists, subjects):
    lists.start(subjects[2])
    before = [ask(it) for it in subjects]
    with write_lock():
        House.objects.update(field_colour="#123456")
    for subject, old in zip(subjects, before, strict=True):
        new = ask(subject, if_none_match=old["ETag"])
        assert new.status_code == 200
        assert new.content != old.content


@pytest.mark.slow
def test_another_process_gives_the_same(subjects):
    first = [ask(it) for it in subjects]
    keeping.kept.clear()
    for subject, it in zip(subjects, first, strict=True):
        again = ask(subject)
        assert (again["ETag"], again.content) == (it["ETag"], it.content)


def test_the_map_does_not_follow_the_time_so_it_cannot_date_a_hidden_write(cast, time):
    secrecy.hide_ledgers(every=False, houses=[cast.tully], **cast.by_staff)
    time.march(cast.stark, 1)
    etag = ask(None)["ETag"]
    time.run(hours=9)
    cast.army(cast.tully, 900)
    assert ask(None)["ETag"] == etag


def test_a_hidden_topic_is_one_that_does_not_exist_even_to_staff(cast, browse):
    topic = cast.battle().topic
    etag = ask(topic)["ETag"]
    hide_topic(topic=topic, is_hidden=True, **cast.by_staff)
    hidden = browse(cast.staff).get(card_url(topic), headers={"If-None-Match": etag})
    for address in ("/topics/9999/card.png", f"/topics/{10**30}/card.png", "/houses/x/card.png"):
        absent = browse().get(address)
        assert (hidden.status_code, hidden.content) == (404, absent.content)
        assert hidden.headers == absent.headers
    assert "card.png" not in browse(cast.staff).get(topic.get_absolute_url()).text


def test_a_full_queue_turns_away_only_those_who_need_a_drawing(cast, browse, monkeypatch):
    ask(cast.stark)
    monkeypatch.setattr(lanes, "MAX_UNDER_WAY", 0)
    assert ask(cast.stark).status_code == 200
    answer = browse().get(card_url(cast.tully), follow=True)
    assert [status for _, status in answer.redirect_chain] == [302] * 14
    assert (answer.status_code, answer["Retry-After"]) == (503, "1")
    assert answer["Cache-Control"] == "no-store"


def test_a_card_that_cannot_be_waited_for_is_ready_when_its_reader_comes_back(cast, browse):
    with full(lanes.CARDS):
        answer = browse().get(card_url(cast.tully), follow=True)
    assert (len(answer.redirect_chain), answer.content[:4]) == (1, b"\x89PNG")


def test_each_page_has_its_codes_and_its_preview(subjects, browse):
    for subject in subjects:
        text = browse().get(page_url(subject)).text
        card, page = (f"http://testserver{it(subject)}" for it in (card_url, page_url))
        codes = dict(re.findall(r'<textarea id="card-(\w+)"[^>]*>(.*?)</textarea>', text))
        assert codes.keys() == STYLES.keys()
        assert codes["bbcode"] == f"[url={page}][img]{card}[/img][/url]"
        assert codes["markdown"].endswith(f"]({card})]({page})")
        assert f'<a href="{page}"><img src="{card}"' in unescape(codes["dohtml"])
        assert f'<meta property="og:image" content="{card}?v=' in text


def test_a_name_cannot_break_out_of_its_code():
    name = '"><b>[/dohtml]](x)'
    for style in ("dohtml", "markdown", "reddit"):
        code = STYLES[style].linked_picture(name, "card", "page")
        assert code.count("[/dohtml]") == (style == "dohtml")
        assert not any(it in code for it in ("<b>", '""', "](x)"))
