"""Whatever is listed for a member is accepted from them, and what is barred says why."""

import pytest
from django.db import transaction
from django.urls import reverse

from battles.models import Engagement, Offer, Topic
from battles.options.battles import BattleOptions
from battles.options.parley import offer_options, parley_options
from battles.options.sieges import SiegeOptions
from battles.selectors.boards import Board
from battles.selectors.sieges import Siege
from battles.services import assaults, parley, sieges, tallies, turns
from battles.services.lineups import Lineup
from ledgers.bundles import Bundle
from ledgers.models import Force, House, Movement
from ledgers.options.forces import force_options
from ledgers.options.houses import HouseOptions
from ledgers.options.movements import MovementOptions
from ledgers.services import economy, levies, marches, regrouping, shipping
from tests.cast import fresh
from tests.passing_time import time_in
from warroom.accounts.viewer import Viewer
from warroom.core.options import unbarred

pytestmark = pytest.mark.slow

LISTS = {
    Engagement: lambda viewer, it: BattleOptions(Board(it, viewer)),
    Topic: lambda viewer, it: [
        *(SiegeOptions(viewer, Siege(it)) if it.is_siege else ()),
        *parley_options(viewer, it),
    ],
    Offer: offer_options,
    Force: force_options,
    Movement: MovementOptions,
    House: HouseOptions,
}
# These open a form for something new, whose fate lies in what is typed into it.
ONLY_OPENED = {"open-topic", "change-lineup", "correct", "add-castle", "add-force", "extinguish"}
ONLY_OPENED |= {"upload-sigil"}


def listed(member, row):
    return [*LISTS[type(row)](Viewer(member), fresh(row))]


def labels(member, row):
    return [it.label for it in unbarred(listed(member, row))]


def bars(member, row):
    return {it.label: it.why_not for it in listed(member, row) if it.why_not}


def typed_in(cast, action, form):
    """What a member adds to a form, beyond the first choice of each field that needs one."""
    high, low = "20 20 20", "1 1 1"
    some = {"ships": 1} if getattr(form.subject, "is_fleet", False) else {"men": 1}
    return {
        "type-turn": {"clash_attacker": high, "clash_defender": low},
        "type-duel": {"duel_attacker": high, "duel_defender": low},
        "type-blow": {"breach_attacker": "1 1", "breach_defender": high},
        "request-movement": some,
        "transfer": some,
        "buy": {"goods.food": 1},
        "send-goods": {"goods.gold": 1, "house": "tully"},
        "propose-deal": {"give_goods.gold": 1},
        "adjust-force": {"resource": "gold"},
        "accept-movement": {"days": 1},
        "redirect": {"days": 1},
        "take-command": {"side": "defender"},
        "lend": {"member": "tywin"},
        "change-besiegers": {"join": cast.reserve.pk},
    }.get(action, {})


def filled(form):
    data = {}
    for field in form:
        value = field.value()
        if value in (None, "", []) and field.field.required:
            choices = [it for it, _ in getattr(field.field.widget, "choices", ()) if it != ""]
            value = choices[0] if choices else 1
        if value not in (None, "", {}) and value is not False:
            data[field.name] = value
    return data


def refusal_of(cast, client, option):
    url, data = reverse(option.action, args=option.args), option.data
    if not option.is_at_once:
        page = client.get(url, data)
        assert page.status_code == 200, option
        if option.action in ONLY_OPENED:
            return None
        form = page.context["form"]
        data = filled(form) | typed_in(cast, option.action, form)
    answer = client.post(url, data)
    if answer.status_code in (200, 302):  # 200 is a preview
        return None
    form = answer.context.get("form")
    return form.errors.get_json_data() if form else answer.status_code


@pytest.fixture
def accepted(cast, browse):
    """Tries each option that the row lists for each member, and returns their actions."""
    members = cast.ned, cast.tywin, cast.reader, cast.staff
    clients = {member: browse(member) for member in members}
    cast.reserve = cast.army(cast.tully, 500, cast.stark.seat.place)

    def accepted(*rows):
        tried, refusals = [], []
        for member, client in clients.items():
            for option in unbarred(it for row in rows for it in listed(member, row)):
                if member.is_staff and option in tried:
                    continue  # staff may do whatever a player may
                with transaction.atomic():
                    if refusal := refusal_of(cast, client, option):
                        refusals.append(f"{member}: {option.label}: {refusal}")
                    transaction.set_rollback(True)
                tried.append(option)
        assert not refusals, "\n".join(refusals)
        return {option.action for option in tried}

    return accepted


def test_a_tally_and_its_terms(cast, accepted):
    robb = cast.character("Robb", cast.stark)
    wolves = cast.army(cast.stark, 900, characters=[robb])
    battle = cast.open([cast.army(cast.lannister, 900)], Lineup([wolves], [robb]))
    tallies.add_modifier(battle=battle, side="attacker", name="Mud", amount=-1, **cast.by_staff)
    tallies.dispute_tally(actor=cast.ned, battle=battle, side="defender", version=2, note="No")
    offer = parley.offer_terms(actor=cast.ned, topic=battle.topic, side="defender", outcome="peace")
    assert labels(cast.tywin, offer) == ["Accept", "Refuse", "Counter"]
    assert labels(cast.ned, offer) == ["Withdraw"]
    assert "must answer ned's dispute" in bars(cast.staff, battle)["Confirm for Stark"]
    assert [listed(it, row) for it in (None, cast.reader) for row in (battle, offer)] == [[]] * 4
    assert accepted(battle, battle.topic, offer) >= {
        "confirm-tally",
        "answer-for-commander",
        "answer-dispute",
        "remove-modifier",
        "call-off",
        "challenge",
    }


def test_terms_that_wait_for_an_owners_word(cast, accepted):
    wolves = cast.army(cast.stark, 900)
    regrouping.lend(actor=cast.ned, force=wolves, member=cast.reader)
    topic = cast.open([cast.army(cast.lannister, 900)], Lineup([wolves], captain=cast.reader)).topic
    offer = parley.offer_terms(
        actor=cast.tywin,
        topic=topic,
        side="attacker",
        outcome="peace",
        asks=Bundle(goods={"gold": 1}),
    )
    assert bars(cast.reader, offer) == {"Accept": "A holder of Stark must agree first."}
    assert labels(cast.ned, offer) == ["Agree", "Refuse"]
    assert "agree-to-terms" in accepted(offer)


def test_a_battle_from_its_first_die_to_its_end(cast, accepted):
    lions = [cast.army(cast.lannister, 9_000), cast.army(cast.tully, 900)]
    battle = cast.confirm(cast.open(lions, [cast.army(cast.stark, 9_000)]))
    cast.army(cast.lannister, 100)
    turns.roll(actor=cast.staff, battle=battle, side=fresh(battle).to_roll, turn=1)
    assert bars(cast.ned, battle)["Retreat"] == "This must wait until the turn ends."
    assert "roll" in accepted(battle, battle.topic)
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    assert accepted(battle) >= {"retreat", "surrender", "reinforce", "turn-cloak"}
    cast.play_out(battle)
    assert accepted(battle, battle.topic) == {"open-topic", "correct", "void-topic"}


def test_a_battle_that_waits_for_its_duel_lists_no_terms(cast, accepted, browse):
    battle = cast.confirm(cast.battle(typed_dice=True))
    assert "type-turn" in accepted(battle)
    offer = parley.challenge(actor=cast.tywin, topic=battle.topic, side="attacker", stakes="honour")
    parley.accept_offer(actor=cast.ned, offer=offer)
    page = browse(cast.ned).get(battle.topic.get_absolute_url()).text
    assert "Offer terms<" not in page
    assert "Propose single combat" not in page
    assert "must be fought first" in bars(cast.ned, battle.topic)["Offer terms"]
    assert "type-duel" in accepted(battle, battle.topic, offer)


def test_a_siege(cast, accepted):
    cast.dragon("Ash", cast.garrison(cast.stark))
    topic = cast.siege()
    assert accepted(topic) >= {"assault", "loose-dragons", "sally", "relieve", "advance-day"}
    sieges.rule_on_siege(topic=topic, is_paused=True, prize_to=None, **cast.by_staff)
    assert bars(cast.tywin, topic)["Assault the wall"] == "Staff have paused this siege."
    assert accepted(topic) >= {"lift-siege", "yield-castle", "offer-terms"}
    sieges.give_up(actor=cast.tywin, topic=topic, side="attacker")
    assert accepted(topic) == {"void-topic"}


def test_a_siege_that_waits_for_typed_dice(cast, accepted):
    topic = cast.siege(typed_dice=True)
    assaults.assault(actor=cast.tywin, topic=topic)
    assert accepted(topic) >= {"type-blow"}


def test_archers_break_off_and_never_surrender(cast, accepted):
    cast.character("Robb", cast.stark, force=cast.garrison(cast.stark))
    battle = assaults.call_archers(actor=cast.ned, topic=cast.siege())
    assert labels(cast.ned, battle) == [
        "Lead the archers in person",
        "Confirm for Stark",
        "Dispute the tally",
        "Standing order",
        "Break off",
    ]
    assert "take-command" in accepted(battle)


def test_forces_on_land_and_aboard(cast, accepted):
    levies.set_levy(house=cast.stark, cap=50_000, pool=10, **cast.by_staff)
    economy.set_price(actor=cast.staff, resource="food", gold=1)
    fleet, army, riders = (
        cast.fleet(cast.stark, 10),
        cast.army(cast.stark, 500),
        cast.army(cast.stark, 10),
    )
    regrouping.lend(actor=cast.ned, force=army, member=cast.reader)
    shipping.board(actor=cast.ned, army=riders, fleet=fleet)
    cast.army(cast.stark, 10)
    tried = accepted(cast.garrison(cast.stark), fleet, army, riders, cast.stark)
    assert tried >= {"buy", "merge", "board", "go-ashore", "lend", "ask-to-muster", "ask-for-house"}


def test_a_movement_from_the_asking_to_its_recall(cast, accepted):
    with time_in(cast) as time:
        march = cast.ask(cast.stark, 10)
        assert accepted(march) == {"accept-movement", "reject-movement", "withdraw-movement"}
        assert "is already in" in bars(cast.ned, march.force)["Move"]
        time.accept(march, 5)
        assert accepted(march, march.force) >= {"ask-for-recall", "halt", "redirect", "intercept"}
        marches.ask_for_recall(actor=cast.ned, movement=march)
        assert "answer-recall" in accepted(march)
