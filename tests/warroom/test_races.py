"""Two requests at the same moment, on real threads.

Only PostgreSQL can show a missing lock, since SQLite lets in one writer at a time anyway.
"""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest
from django.db import connection, transaction
from django.utils import timezone

from battles.games.azgh_raban.actions.order import SayAtTable
from battles.games.azgh_raban.services import bets, chat, ritual
from battles.selectors.waiting import unconfirmed_sides
from battles.services import sieges, tallies, turns
from ledgers.models import Castle, Day, Entry
from ledgers.services import clock, movements, timekeeping
from tests.audited import faults
from tests.battles.games.azgh_raban.conftest import Tavern
from tests.battles.mistakes import bonus, correct
from tests.cast import fresh, ledger
from tests.services.processes import wait_for
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.web.running import run_action
from warroom.world.models import World

pytestmark = pytest.mark.django_db(transaction=True)


def race(first, second):
    """The worst overlap: `second` starts when `first` has done all but commit.

    Gives the outcome of each: "done", or a refusal's code. A deadlock would be raised.
    """
    has_begun = Event()

    def run_second():
        try:
            connection.ensure_connection()
            has_begun.set()
            return outcome_of(second)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as elsewhere, transaction.atomic():
        outcome = outcome_of(first)
        rival = elsewhere.submit(run_second)
        assert has_begun.wait(60)
        wait_for(lambda: rival.done() or someone_waits_for_us(), "the second to queue", every=0.01)
    assert faults() == []
    return outcome, rival.result()


def outcome_of(move):
    try:
        move()
    except Refusal as refusal:
        return refusal.code
    return "done"


def someone_waits_for_us():
    if connection.vendor != "postgresql":
        return True  # SQLite cannot say
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks"
            " WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.fetchone()


def test_two_staff_play_one_turn(cast):
    battle = cast.confirm(cast.battle())
    other = Member.objects.create_user("septon", is_staff=True)

    def play(actor):
        return lambda: turns.play_turns(actor=actor, battle=fresh(battle), turn=1)

    assert race(play(cast.staff), play(other)) == ("done", "stale")
    assert [turn.actor for turn in battle.turns.all()] == [cast.staff]


@pytest.mark.parametrize("edit_is_first", [True, False])
def test_a_confirmation_against_an_edit(cast, edit_is_first):
    """The edit always stands, and no confirmation is carried over to a tally that nobody saw."""
    battle = cast.battle()
    tallies.confirm_tally(actor=cast.tywin, battle=battle, side="attacker", version=1)

    def confirm():
        tallies.confirm_tally(actor=cast.ned, battle=fresh(battle), side="defender", version=1)

    def edit():
        mud = {"side": "defender", "name": "Mud", "amount": -2}
        tallies.add_modifier(battle=fresh(battle), **mud, **cast.by_staff)

    if edit_is_first:
        assert race(edit, confirm) == ("done", "stale")
    else:
        assert race(confirm, edit) == ("done", "done")
    assert (fresh(battle).stage, fresh(battle.topic).state) == ("tally", "tally")
    assert unconfirmed_sides(battle) == ["attacker", "defender"]
    assert cast.ned.notices.filter(text__contains="tally changed. You must confirm").exists()


def test_two_movements_ask_for_the_same_men(cast):
    def ask():
        cast.ask(cast.stark, 30_000)

    assert race(ask, ask) == ("done", "not_enough")
    assert (cast.garrison(cast.stark).men, ledger(cast.stark)["men"]) == (10_000, 40_000)


@pytest.mark.parametrize(
    ("first", "second", "answer"),
    [
        ("topic", "topic", "may_not_fight"),
        ("topic", "march", "claimed"),
        ("march", "topic", "may_not_fight"),
    ],
)
def test_topics_and_marches_ask_for_the_same_army(cast, first, second, answer):
    lions, wolves = cast.army(cast.lannister, 10), cast.army(cast.stark, 10)
    home = {"actor": cast.ned, "destination": cast.stark.seat.place}
    moves = {
        "topic": lambda: cast.open([fresh(lions)], [fresh(wolves)]),
        "march": lambda: movements.request_movement(force=fresh(wolves), **home),
    }
    assert race(moves[first], moves[second]) == ("done", answer)
    assert wolves.participations.count() + wolves.movements.filter(state="pending").count() == 1


@pytest.fixture
def last_day(cast):
    """A siege whose garrison will not live through another day."""
    cast.rule(hunger_percent=100)
    return cast.siege(food=0)


def surrender_of(cast, topic):
    return lambda: sieges.give_up(actor=cast.ned, topic=fresh(topic), side="defender")


def tolls():
    return set(Entry.objects.exclude(toll="").values_list("toll", flat=True))


@pytest.mark.parametrize("tick_is_first", [True, False])
def test_a_day_that_is_due_beats_a_surrender(cast, last_day, tick_is_first):
    World.objects.update(next_day_at=timezone.now() - timedelta(microseconds=1))
    if tick_is_first:
        assert race(clock.sweep, surrender_of(cast, last_day)) == ("done", "stale")
    else:
        assert race(surrender_of(cast, last_day), clock.sweep) == ("stale", "done")
    assert "starved out on day 1" in fresh(last_day).outcome
    assert (tolls(), Day.objects.count()) == ({"starved"}, 1)


@pytest.mark.parametrize("tick_is_first", [True, False])
def test_a_day_that_staff_end_against_a_surrender(cast, last_day, tick_is_first):
    def tick():
        timekeeping.advance_day(day=0, **cast.by_staff)

    if tick_is_first:
        assert race(tick, surrender_of(cast, last_day)) == ("done", "stale")
    else:
        assert race(surrender_of(cast, last_day), tick) == ("done", "done")
    assert tolls() == {"starved" if tick_is_first else "captured"}
    assert set(Castle.objects.values_list("last_day", "fault")) == {(1, "")}


@pytest.mark.slow
@pytest.mark.parametrize("correction_is_first", [True, False])
def test_a_correction_against_a_movement(cast, correction_is_first):
    """The victors march home, while staff find that they were destroyed."""
    battle = cast.confirm(cast.battle(9_000, 3_000))
    (lions,) = battle.topic.forces_on("attacker")
    cast.play_out(battle)
    assert fresh(battle.topic).result == "attacker"

    def mend():
        correct(cast, fresh(battle), bonus=bonus("defender", 100), sizes={lions.pk: 2_000})

    def march():
        home = cast.lannister.seat.place
        movements.request_movement(actor=cast.tywin, force=fresh(lions), destination=home)

    if correction_is_first:
        assert race(mend, march) == ("done", "disbanded")
    else:
        assert race(march, mend) == ("done", "blocked")
    assert (fresh(battle).revision == 2) == correction_is_first
    assert lions.movements.filter(state="pending").exists() != correction_is_first


def test_talk_and_a_move_are_both_news(monkeypatch):
    tavern = Tavern(monkeypatch)
    table = fresh(tavern.sit())

    def talk():
        chat.say(actor=tavern.ori, table=fresh(table), text="Hail")

    def eat():
        ritual.share_meal(actor=tavern.dori, table=fresh(table))

    assert race(talk, eat) == ("done", "done")
    assert fresh(table).revision == table.revision + 2


def test_a_line_sent_twice_at_once_is_said_once(monkeypatch):
    tavern = Tavern(monkeypatch)
    table = tavern.sit()

    def talk():
        run_action(tavern.ori, SayAtTable, {"pk": table.pk}, {"text": "Hail"}, "one key")

    assert race(talk, talk) == ("done", "done")
    assert table.lines.filter(text="Hail").count() == 1


def test_two_takers_of_one_bet(monkeypatch):
    tavern = Tavern(monkeypatch)
    bet = bets.offer_bet(actor=tavern.ori, table=tavern.sit(), backs=0, stake=10)

    def take(actor):
        return lambda: bets.take_bet(actor=actor, bet=fresh(bet))

    assert race(take(tavern.bofur), take(tavern.balin)) == ("done", "bet_gone")
    assert tavern.coins(tavern.ori, tavern.bofur, tavern.balin) == [90, 90, 100]
