from datetime import timedelta
from html import unescape
from xml.etree import ElementTree

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from battles.dice.source import TAILS
from battles.plots.services.stopping import void_plot
from battles.posts.styles import STYLES
from battles.services import lineups
from battles.services.secrecy import hide_topic
from ledgers.models import House
from ledgers.parts import Part
from ledgers.services import castles, characters, movements, succession
from ledgers.services.secrecy import hide_ledgers
from ledgers.sheets.importing import import_sheet
from ledgers.sheets.reading import read_sheet
from tests.battles.mistakes import bloody_retreat, bonus, correct, leave, storm_and_take, void
from tests.battles.plots import plotting
from tests.battles.test_champions import Field
from tests.battles.tourneys.lists import Lists, Plan
from tests.cast import Api, fresh
from tests.warroom.test_world_dates import set_calendar
from warroom.web import answers
from warroom.world.models import World

ATOM = {"": "http://www.w3.org/2005/Atom"}


def lines(query=""):
    return Api().read(f"chronicle/{query}")["results"]


def texts(*kinds):
    return [it["text"] for it in lines() if not kinds or it["kind"] in kinds]


def record_death(cast, character):
    characters.edit_character(character=character, state="dead", **cast.by_staff)


def test_a_march_is_told_on_the_days_that_it_left_and_came_whatever_a_pause_did(cast, time):
    left = timezone.now().date()
    time.march(cast.stark, 2)
    cast.ask(cast.tully, 50)  # never accepted
    time.run(days=1)
    time.pause()
    time.run(days=3)
    time.resume()
    time.run(days=1)
    assert [(it["at"][:10], it["text"]) for it in lines()] == [
        (str(left), "Stark marches from Winterfell for Ford with 1,000 men."),
        (str(left + timedelta(days=5)), "Stark reaches Ford with 1,000 men."),
    ]


def test_the_days_are_the_worlds_and_the_last_week_comes_first(cast, time):
    World.objects.update(time_zone="America/New_York")
    cast.army(cast.stark, 10)
    eve = timezone.now().date() - timedelta(days=1)  # it is a minute past midnight in UTC
    assert len(lines(f"?since={eve}&until={eve}")) == 1
    assert lines(f"?since={eve + timedelta(days=1)}") == []
    time.run(days=6)
    assert len(lines()) == 1
    time.traveller.shift(timedelta(days=1))  # with no write, so an answer is still kept
    assert lines() == []


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("since=soon", "since"),
        ("until=2027-02-30", "until"),
        ("until=9999-12-31", "until"),
        ("since=0001-01-01", "since"),
        ("since=2026-03-02&until=2026-03-01", "until"),
        ("since=2024-01-01&until=2025-01-01", "since"),
    ],
)
def test_a_bad_span_is_refused_at_its_field(db, browse, query, field):
    for path in ("chronicle/", "chronicle/post/"):
        answer, page = Api().get(f"{path}?{query}"), browse().get(f"/{path}?{query}")
        assert (answer.status_code, list(answer.json()["errors"])) == (400, [field])
        assert (page.status_code, list(page.context["form"].errors)) == (400, [field])


@pytest.mark.slow
def test_a_battle_reads_as_it_now_stands(cast):
    battle, _, _ = bloody_retreat(cast)
    topic, ids = fresh(battle.topic), [it["id"] for it in lines()]
    assert texts("battle") == ["Lannister attacks Stark at Ford.", f"{topic}: {topic.outcome}"]
    assert [it.startswith("Robb falls in") for it in texts() if "Robb" in it] == [True]
    correct(cast, battle, bonus=bonus("defender", 100))
    assert [it["id"] for it in lines()] == ids
    void(cast, topic)
    assert texts("battle", "death") == []


def test_a_battle_that_was_called_off_is_no_news(cast):
    topic = cast.battle().topic
    assert len(texts("battle")) == 1
    lineups.call_off(topic=topic, **cast.by_staff)
    assert texts("battle") == []


@pytest.mark.slow
def test_a_castle_that_falls_is_told_once(cast):
    battle = storm_and_take(cast)
    assert texts("siege")[0] == "Lannister besieges Stark at Winterfell."
    assert len(texts("siege")) == 2  # with the assault
    assert [it for it in texts() if "passes to" in it] == texts("castle")
    assert texts("castle")[0].endswith("taken by storm. Winterfell passes to Lannister.")
    void(cast, battle.topic)
    assert texts("siege", "castle") == []


def test_an_extinct_house_keeps_its_past_and_its_castle_is_told(cast):
    cast.army(cast.tully, 10)
    succession.extinguish(house=cast.tully, castles_to=cast.stark, forces_to=None, **cast.by_staff)
    assert texts() == ["Tully reaches Ford with 10 men.", "Riverrun passes to Stark, from Tully."]


def test_one_who_is_brought_back_and_dies_again_dies_once(cast):
    robb = cast.character("Robb", cast.stark)
    record_death(cast, robb)
    characters.edit_character(character=robb, state="free", **cast.by_staff)
    assert texts() == []
    record_death(cast, robb)
    assert texts() == ["Robb dies."]


def test_a_duel_tells_its_own_death(cast):
    lists = Lists(cast)
    lists.falls_are("dead")
    duel = lists.duel()
    assert texts() == [fresh(duel).outcome]
    assert "Jaime is killed" in texts()[0]


def test_a_tourney_is_told_with_its_dead_until_it_is_void(cast):
    lists = Lists(cast)
    lists.falls_are("dead")
    tourney = lists.start(lists.with_both(Plan("duel", "sharp", 0, 0)))
    assert texts() == [
        "The Harvest Tourney is announced, to be held at Ford.",
        "Jaime is killed at the Harvest Tourney.",
        "The Harvest Tourney: Robb wins the duels.",
    ]
    lists.void(tourney)
    assert texts() == []


def test_a_plot_is_told_once_it_is_revealed(cast):
    jaime = cast.character("Jaime", cast.lannister)
    plot = plotting.played(cast, effect="kill", character=jaime, cover="A fever")
    plotting.reveal(cast, plot)
    assert texts() == ["Jaime dies.", "A plot comes to light: “Nightshade”."]
    void_plot(plot=plot, **cast.by_staff)
    assert texts() == []


@pytest.mark.slow
def test_all_read_the_same_in_two_worlds_that_differ_only_in_what_is_hidden(cast, time, browse):
    lists, edmure = Lists(cast), cast.character("Edmure", cast.tully)
    sansa, arya = (cast.character(it, cast.stark) for it in ("Sansa", "Arya"))
    cast.army(cast.stark, 500)
    lions, wolves = cast.army(cast.lannister, 900), cast.army(cast.stark, 900, characters=[arya])
    tourney, frey = lists.announce(), cast.house("Frey", cast.north, "The Twins", 2)
    hide_ledgers(every=False, houses=[cast.tully, frey], **cast.by_staff)

    def plain():
        lists.enter(tourney, lists.robb, mystery_name="The Laughing Tree")
        record_death(cast, sansa)

    def secretive():
        lists.enter(tourney, lists.jaime, mystery_name="The Laughing Tree")
        plotting.played(cast, effect="kill", character=sansa, cover="A fever")
        record_death(cast, edmure)
        cast.army(cast.tully, 77)
        castles.edit_castle(castle=cast.tully.seat, house=frey, **cast.by_staff)
        unseen = {"force": cast.garrison(cast.stark), "part": Part(men=33), "is_secret": True}
        time.accept(movements.request_movement(actor=cast.ned, destination=cast.ford, **unseen), 3)
        battle = cast.open([lions], lineups.Lineup([wolves], [arya]), typed_dice=True)
        hide_topic(topic=battle.topic, is_hidden=True, **cast.by_staff)
        cast.win_turn(cast.confirm(battle))
        leave(cast, battle, "retreat")
        cast.flip(battle, Arya=[TAILS, TAILS])
        assert fresh(arya).state == "dead"

    def read_after(story):
        with transaction.atomic():
            story()
            read = []
            for member in (None, cast.ned, cast.staff):
                answers.known.clear()
                read += [Api(member).read(it) for it in ("chronicle/", "chronicle/post/")]
                read.append(browse(member).get("/chronicle/feed.atom").text)
            read.append(browse().get("/chronicle/").text)
            transaction.set_rollback(True)
        return read

    one = read_after(plain)
    assert one == read_after(secretive)
    assert one[:3] == one[3:6] == one[6:9]
    assert "Sansa dies." in one[-1]


def test_names_stay_text_in_the_page_the_posts_and_the_feed(cast, browse):
    set_calendar(cast)
    House.objects.filter(pk=cast.stark.pk).update(name="<b>[i]A & B\x0b")
    cast.army(fresh(cast.stark), 10)
    assert "&lt;b&gt;[i]A &amp; B" in browse().get("/chronicle/").text
    for style in STYLES:
        (part,) = Api().read(f"chronicle/post/?style={style}")["parts"]
        assert "＜b＞［i］A" in part
        assert "Harvest, 298 AC" in part
    response = browse().get("/chronicle/feed.atom")
    assert response["Content-Type"].startswith("application/atom+xml")
    (entry,) = ElementTree.fromstring(response.content).findall("entry", ATOM)
    assert entry.findtext("title", "", ATOM) == "<b>[i]A & B  reaches Ford with 10 men."
    assert entry.findtext("id", "", ATOM) == f"http://testserver/chronicle/#{lines()[0]['id']}"
    summary = entry.findtext("summary", "", ATOM)
    assert ("<" in summary, "Harvest, 298 AC: <b>" in unescape(summary)) == (False, True)
    assert 'href="/chronicle/feed.atom"' in browse().get("/").text.partition("</head>")[0]


def test_a_posts_link_leads_to_the_same_days(db, browse):
    (part,) = Api().read("chronicle/post/?since=2026-03-01&until=2026-03-04&style=plain")["parts"]
    assert "Nothing happened in public." in part
    assert "1 Mar 2026 to 4 Mar 2026" in browse().get(part.split()[-1]).text


def test_past_the_limit_the_latest_lines_are_kept(cast, monkeypatch):
    for module in ("sources", "telling"):
        monkeypatch.setattr(f"warroom.dashboard.chronicle.{module}.MAX_LINES", 2)
    for men in (1, 2):
        cast.army(cast.stark, men)
    assert not Api().read("chronicle/")["is_cut"]
    cast.army(cast.stark, 3)
    assert Api().read("chronicle/")["is_cut"]
    assert texts() == [f"Stark reaches Ford with {it} men." for it in (2, 3)]
    assert "Only the latest 2 lines" in Api().read("chronicle/post/")["parts"][0]


@pytest.mark.slow
def test_more_news_costs_no_more_queries(cast, time, browse):
    lists, costs = Lists(cast), []
    for number in range(2):
        cast.play_out(cast.confirm(cast.battle(900, 800)))
        time.march(cast.tully, 1)
        record_death(cast, cast.character(f"Ser {number}", cast.stark))
        lists.duel("blunted")
        lists.announce(Plan("joust", "blunted", 0, 0), name=f"Games {number}")
        plotting.reveal(cast, plotting.played(cast, effect="none"))
        with CaptureQueriesContext(connection) as queries:
            assert browse().get("/chronicle/").status_code == 200
        costs.append(len(queries))
    assert costs[0] == costs[1]


def test_the_dead_of_an_imported_sheet_are_no_news(cast):
    sheet = read_sheet(b"Character,House,State\nRickard,Stark,dead\n")
    import_sheet(actor=cast.staff, sheet=sheet, reason="Our old sheet")
    assert (cast.stark.characters.get().state, texts()) == ("dead", [])


@pytest.mark.parametrize("stakes", ["honour", "surrender"])
def test_a_champion_who_falls_is_told_once(cast, stakes):
    field = Field(cast).open()
    field.challenge("to_the_death", stakes)
    field.send(field.robb)
    assert ["Robb is killed" in it for it in texts() if "Robb" in it] == [True]
