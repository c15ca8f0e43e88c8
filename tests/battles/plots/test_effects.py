from datetime import timedelta

import pytest
from django.utils import timezone

from battles.dice.source import HEADS, TAILS
from battles.plots.services import playing, stopping
from battles.services import voiding
from battles.services.lineups import Lineup
from ledgers.models import Entry, Good
from ledgers.selectors.skills import skill_today
from ledgers.services import secrecy, succession, timekeeping
from tests.audited import faults
from tests.battles.mistakes import bonus, correct, leave
from tests.battles.plots.plotting import TITLE, gold, played, ready, reveal, roll, theft
from tests.cast import Api, fresh, refused
from warroom.world.models import World


@pytest.fixture
def jaime(cast):
    return cast.character("Jaime", cast.lannister)


def void(cast, plot):
    stopping.void_plot(plot=plot, **cast.by_staff)


def standing(character):
    character = fresh(character)
    return character.state, character.force, skill_today(character, "arms")


@pytest.mark.parametrize(
    ("effect", "state", "arms"),
    [("wound", "free", -2), ("maim", "free", -3), ("kill", "dead", 0), ("capture", "captive", 0)],
)
def test_an_effect_falls_on_a_character_and_a_void_takes_it_back(cast, jaime, effect, state, arms):
    before = standing(jaime)
    plot = played(cast, effect=effect, character=jaime, to_house=cast.stark)
    assert (standing(jaime)[::2], faults()) == ((state, arms), [])
    void(cast, plot)
    assert (standing(jaime), faults()) == (before, [])
    with refused("stale"):
        void(cast, plot)


@pytest.mark.parametrize("is_revealed", [False, True])
@pytest.mark.parametrize("waits", [False, True])
def test_goods_are_paid_once_and_a_void_gives_them_back(cast, waits, is_revealed):
    plot = played(cast, **theft(cast, waits_for_reveal=waits))
    assert (gold(cast.lannister), gold(cast.stark)) == (300, 500 if waits else 700)
    if is_revealed:
        digest = reveal(cast, plot).digest
        assert (gold(cast.stark), faults()) == (700, [])
        assert {(it.cause, it.label) for it in playing.postings_of(plot)} == {("plot", TITLE)}
    void(cast, plot)
    if is_revealed:
        assert fresh(plot).digest == digest
    else:
        reveal(cast, plot)
    assert (gold(cast.lannister), gold(cast.stark), faults()) == (500, 500, [])


def test_a_void_is_refused_whole_once_the_goods_are_spent(cast):
    plot = played(cast, **theft(cast, waits_for_reveal=False))
    cast.stock(cast.garrison(cast.stark), gold=50)
    with refused("moved_on", "150 short"):
        void(cast, plot)
    assert (fresh(plot).state, gold(cast.lannister), faults()) == ("played", 300, [])


def test_nothing_befalls_the_dead_and_a_captive_is_not_taken_again(cast, jaime):
    capture = {"effect": "capture", "character": jaime}
    plots = [ready(cast, **capture, to_house=it) for it in (cast.stark, cast.tully)]
    plots += [ready(cast, effect=it, character=jaime) for it in ("kill", "wound")]
    assert [roll(cast, it).result for it in plots] == [
        "Jaime is taken captive by Stark.",
        "It came to nothing: Jaime was already a captive.",
        "Jaime is killed.",
        "It came to nothing: Jaime was already dead.",
    ]
    with refused("moved_on", "Since then Jaime has become dead"):
        void(cast, plots[0])
    assert faults() == []


def test_a_step_that_could_kill_a_commander_waits_before_its_die(cast, jaime, browse):
    plot = ready(cast, effect="kill", character=jaime)
    lions = cast.army(cast.lannister, 900, characters=[jaime])
    battle = cast.open(Lineup([lions], [jaime]), [cast.army(cast.stark, 900)])
    with refused("claimed", "commands in"):
        roll(cast, plot)
    page = browse(cast.staff).get(plot.get_absolute_url()).text
    assert (plot.rolls.count(), "Roll step" in page, "commands in" in page) == (0, False, True)
    voiding.void_topic(topic=battle.topic, **cast.by_staff)
    assert (roll(cast, plot).took_effect, fresh(jaime).state, faults()) == (True, "dead", [])


def test_only_goods_within_reach_are_taken(cast):
    houses = {"from_house": cast.stark, "to_house": cast.tully, "waits_for_reveal": False}
    short, none = (ready(cast, **theft(cast, **houses)) for _ in range(2))
    cast.army(cast.stark, 10, goods={"gold": 30})
    cast.siege()
    assert "lost 30 gold, all that it had within reach" in roll(cast, short).result
    assert "had no gold outside a siege" in roll(cast, none).result
    assert (gold(cast.stark), gold(cast.tully), faults()) == (470, 530, [])


def test_an_extinct_house_loses_nothing_and_gets_nothing(cast, jaime):
    robbed = ready(cast, **theft(cast, from_house=cast.tully))
    captor = ready(cast, effect="capture", character=jaime, to_house=cast.tully)
    unpaid = played(cast, **theft(cast, to_house=cast.tully))
    heirs = {"castles_to": cast.stark, "forces_to": cast.stark}
    succession.extinguish(house=cast.tully, **heirs, **cast.by_staff)
    results = {roll(cast, it).result for it in (robbed, captor)}
    assert results == {"It came to nothing: Tully was extinct."}
    assert "The goods were lost" in reveal(cast, unpaid).rolls.get().result
    assert (fresh(jaime).state, faults()) == ("free", [])


def test_a_held_clock_makes_goods_wait_and_a_pause_does_not(cast):
    plot, unpaid = ready(cast, **theft(cast)), played(cast, **theft(cast, 1))
    long_ago = timezone.now() - timedelta(days=30)
    World.objects.update(attended_at=long_ago, last_ran_at=long_ago, next_day_at=long_ago)
    with refused("clock_held"):
        roll(cast, plot)
    with refused("clock_held"):
        reveal(cast, unpaid)
    timekeeping.release_clock(actor=cast.staff, run_missed_days=False)
    timekeeping.pause_world(**cast.by_staff)
    assert roll(cast, plot).taken == 200


def test_a_captor_with_no_force_gets_one_which_a_void_disbands(cast, jaime):
    outlaws = cast.house("Outlaws", cast.north, "Hill", 1)
    cast.open(
        [cast.army(cast.stark, 9_000, outlaws.seat.place)], [], place=outlaws.seat.place, siege=True
    )
    plot = played(cast, effect="capture", character=jaime, to_house=outlaws)
    camp = fresh(jaime).force
    assert (camp.kind, camp.house, faults()) == ("army", outlaws, [])
    void(cast, plot)
    assert (fresh(camp).is_disbanded, faults()) == (True, [])


def test_a_reveal_does_not_tell_what_a_hidden_ledger_held(cast, browse):
    secrecy.hide_ledgers(every=False, houses=[cast.lannister], **cast.by_staff)
    cast.stock(cast.garrison(cast.lannister), gold=437)
    plot = reveal(cast, played(cast, **theft(cast, 900, to_house=None)))
    at = f"plots/{plot.pk}/"
    for member, sees in ((None, False), (cast.ned, False), (cast.tywin, True), (cast.staff, True)):
        texts = [browse(member).get(f"/{it}").text for it in (at, at + "post/", "journal/")]
        texts += [Api(member).get(it).text for it in (at, at + "proof/")]
        assert ("437 gold" in " ".join(texts)) == sees, member


@pytest.mark.slow
@pytest.mark.parametrize("mend", ["correct", "void"])
def test_a_battle_is_mended_after_a_plot_killed_and_robbed_its_victors(cast, jaime, mend):
    lions = cast.army(cast.lannister, 9_000, characters=[jaime], goods={"gold": 500})
    wolves = cast.army(cast.stark, 20)
    battle = cast.confirm(cast.open([lions], [wolves]))
    cast.play_out(battle)
    played(cast, effect="kill", character=jaime)
    robbery = played(cast, **theft(cast, to_house=None))
    if mend == "void":
        voiding.void_topic(topic=battle.topic, **cast.by_staff)
    else:
        correct(cast, battle, bonus=bonus("attacker", 100))
    assert (fresh(jaime).state, gold(cast.lannister), faults()) == ("dead", 300, [])
    void(cast, robbery)
    assert (gold(cast.lannister), faults()) == (500, [])


def test_a_battle_that_took_a_captive_is_voided_only_after_the_plot_that_killed_him(cast, jaime):
    lions = cast.army(cast.lannister, 9_000, characters=[jaime])
    sides = [cast.army(cast.stark, 9_000)], Lineup([lions], [jaime])
    battle = cast.confirm(cast.open(*sides, typed_dice=True))
    cast.win_turn(battle)
    leave(cast, battle, "surrender")
    cast.flip(battle, Jaime=[HEADS, TAILS, HEADS])
    assert fresh(jaime).is_captive
    plot = played(cast, effect="kill", character=jaime)
    with refused("blocked", "Jaime has become dead"):
        voiding.void_topic(topic=battle.topic, **cast.by_staff)
    void(cast, plot)
    voiding.void_topic(topic=battle.topic, **cast.by_staff)
    assert (fresh(jaime).state, fresh(jaime).force, faults()) == ("free", lions, [])


def test_a_theft_from_an_army_that_is_drawn_up_redraws_its_tally(cast):
    wolves = cast.army(cast.stark, 900)
    cast.dragon("Ash", wolves)
    battle = cast.open([cast.army(cast.lannister, 900, goods={"scorpions": 4})], [wolves])
    before = battle.tally_version.version
    played(cast, **theft(cast, 3, good=Good.objects.get(slug="scorpions")))
    assert (fresh(battle).tally_version.version, faults()) == (before + 1, [])


def test_no_posting_has_both_houses_of_a_theft(cast):
    start = Entry.objects.count()
    void(cast, played(cast, **theft(cast, waits_for_reveal=False)))
    entries = Entry.objects.filter(seq__gt=start)
    assert len({it.posting_id for it in entries}) == len(entries) == 4
    assert {it.detail for it in entries} == {"", "undone"}
