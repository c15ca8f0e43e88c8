import pytest

from battles.services import parley, turns
from ledgers.bundles import Bundle
from ledgers.selectors.castles import daily_balance
from ledgers.services import deals, petitions, regrouping
from tests.audited import faults
from tests.cast import fresh, ledger, refused


def give_in(cast, battle, side="defender"):
    turns.leave_field(actor=cast.staff, battle=battle, side=side, turn=1, how="surrender")


@pytest.fixture
def robb(cast):
    """Lannister's army at the ford holds him and 1,000 Stark men."""
    robb = cast.character("Robb", cast.stark)
    cast.lions = cast.army(cast.lannister, 5_000)
    give_in(cast, cast.open([cast.lions], [cast.army(cast.stark, 1_000, characters=[robb])]))
    return robb


def ransom(cast, robb, gold=400):
    return deals.propose_deal(
        actor=cast.tywin,
        house=cast.lannister,
        partner=cast.stark,
        gives=Bundle(characters=(robb.pk,), captives={"stark": 600}),
        asks=Bundle(goods={"gold": gold}),
    )


def test_a_ransom_sends_the_freed_to_their_seat_once(cast, robb):
    deal = ransom(cast, robb)
    with refused("forbidden"):
        deals.accept_deal(actor=cast.tywin, deal=deal)
    deals.accept_deal(actor=cast.ned, deal=deal)
    with refused("stale"):
        deals.accept_deal(actor=cast.ned, deal=deal)
    garrison, lannister = cast.garrison(cast.stark), ledger(cast.lannister)
    assert (garrison.men, fresh(robb).force, fresh(robb).is_free) == (39_600, garrison, True)
    assert (lannister["inventory"]["gold"], lannister["captives"]) == (900, {"stark": 400})
    assert cast.stark.entries.last().posting.cause == "ransom"


def test_ransoming_a_captive_who_was_already_freed_changes_nothing(cast, robb):
    deal = ransom(cast, robb)
    deals.release(actor=cast.tywin, house=cast.lannister, captives=Bundle(characters=(robb.pk,)))
    with refused("not_held", "Only a captive whom Lannister still holds"):
        deals.accept_deal(actor=cast.ned, deal=deal)
    assert (ledger(cast.stark)["inventory"]["gold"], fresh(deal).state) == (500, "open")


@pytest.mark.slow
def test_captives_can_be_ransomed_while_their_gaolers_fight(cast, robb):
    battle = cast.confirm(cast.open([cast.lions], [cast.army(cast.tully, 5_000)]))
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    deals.accept_deal(actor=cast.ned, deal=ransom(cast, robb))
    cast.play_out(battle)
    assert (fresh(robb).is_free, faults()) == (True, [])


def test_an_execution_needs_staff(cast, robb):
    doomed = Bundle(characters=(robb.pk,), captives={"stark": 10})
    petition = petitions.ask_to_execute(actor=cast.tywin, house=cast.lannister, captives=doomed)
    assert fresh(robb).is_captive
    with refused("forbidden"):
        petitions.approve_petition(actor=cast.tywin, petition=petition)
    petitions.approve_petition(actor=cast.staff, petition=petition)
    assert (fresh(robb).state, ledger(cast.lannister)["captives"]) == ("dead", {"stark": 990})


@pytest.mark.parametrize(
    ("victor", "stark_men", "state"), [("stark", 40_000, "free"), ("tully", 39_000, "captive")]
)
def test_captives_pass_to_whoever_defeats_their_captor(cast, robb, victor, stark_men, state):
    give_in(cast, cast.open([cast.army(getattr(cast, victor), 9_000)], [cast.lions]))
    assert (ledger(cast.stark)["men"], fresh(robb).state) == (stark_men, state)
    assert fresh(robb).force.house.slug == victor


def test_captives_in_a_castle_are_mouths(cast, robb):
    cast.march_to(cast.lions, cast.lannister.seat.place)
    regrouping.merge(actor=cast.tywin, source=cast.lions, target=cast.garrison(cast.lannister))
    assert daily_balance(fresh(cast.lannister.seat)).mouths == 41_000


def test_a_hostage_in_a_parleys_terms_changes_hands(cast):
    sansa, topic = cast.character("Sansa", cast.stark), cast.battle().topic
    offer = parley.offer_terms(
        actor=cast.ned,
        topic=topic,
        side="defender",
        outcome="peace",
        gives=Bundle(characters=(sansa.pk,)),
    )
    parley.accept_offer(actor=cast.tywin, offer=offer)
    assert (fresh(sansa).state, fresh(sansa).force.house) == ("captive", cast.lannister)
