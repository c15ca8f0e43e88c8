"""Each kind of damage, done behind the services' backs, is named."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.models import F, QuerySet

from battles.games.azgh_raban.models import Bet, CoinEntry, Patron, Seat, Table
from battles.games.azgh_raban.services import bets
from battles.games.beer_cart import services as beer_cart
from battles.games.beer_cart.models import Match
from battles.models import Engagement, Topic
from battles.rules.corrections import Correction
from battles.services import corrections, voiding
from ledgers.models import Entry, Posting, Stock
from tests.audited import faults
from tests.battles import mistakes
from tests.battles.games.azgh_raban.conftest import Tavern
from tests.cast import Cast, fresh
from tests.commands import warroom
from warroom.ops import audit
from warroom.ops.demo import ensure_demo

entries = QuerySet(Entry)  # the model's own manager refuses to change one


def named(words):
    return [fault for fault in faults() if words in fault]


def each_is_named(*damages):
    assert faults() == []
    for damage, words in damages:
        with transaction.atomic():
            damage()
            assert named(words), words
            transaction.set_rollback(True)


def change(row, **fields):
    QuerySet(type(row)).filter(pk=row.pk).update(**fields)


EVEN_DICE = {"clash_attacker": [9, 9, 9], "clash_defender": [9, 9, 9]}


@pytest.fixture
def battle(cast):
    battle = cast.confirm(cast.battle(3_000, 2_000))
    cast.play_out(battle)
    return fresh(battle)


def correct(cast, battle):
    force = battle.topic.forces_on("attacker")[0]
    corrections.correct(
        battle=battle,
        revision=battle.revision,
        turn=battle.next_turn,
        mending=Correction(sizes={force.pk: 30_000}),
        commit=True,
        **cast.by_staff,
    )
    assert faults() == []


@pytest.mark.slow
def test_the_demo_is_sound_and_has_some_of_everything(db):
    ensure_demo()
    checking = audit.Audit()
    assert list(checking.faults()) == []
    assert {"entries", "balances", "engagements", "purses", "bets", "games"} <= {*+checking.checked}


def test_a_balance_that_is_wrong_missing_or_from_nowhere(cast):
    walls = cast.garrison(cast.stark)
    walls.stocks.filter(resource="men").update(amount=40_001)
    walls.stocks.filter(resource="gold").delete()
    Stock.objects.create(force=walls, resource="captives", of_house=cast.tully, amount=7)
    name = f"Force {walls.pk} ({walls})"
    assert sorted(faults()) == [
        f"{name}, Tully captives: the balance is 7, but the journal comes to 0.",
        f"{name}, gold: the balance is 0, but the journal comes to 500.",
        f"{name}, men: the balance is 40,001, but the journal comes to 40,000.",
    ]


def test_an_entry_that_is_missing_miscounted_or_another_houses(cast):
    gone, miscounted, strayed = entries.filter(resource="gold")
    entries.filter(pk=gone.pk).delete()
    change(miscounted, balance=499)
    change(strayed, house=cast.stark)
    assert named(f"Entry {gone.seq} is missing")
    assert named(f"entry {miscounted.seq} shows a balance of 499")
    assert named(f"Entry {strayed.seq} is not for a force of its own House")


def test_losses_that_balance_but_are_not_the_proofs(battle):
    loss = entries.filter(toll="dead", resource="men", force__is_disbanded=False).last()
    change(loss, change=F("change") + 1, balance=F("balance") + 1)
    loss.force.stocks.filter(resource="men").update(amount=F("amount") + 1)
    (fault,) = faults()
    assert f"{-loss.change:,} were lost, but the journal says {-loss.change - 1:,}" in fault


def test_a_proof_that_is_forged_or_missing(battle):
    battle.proof_data["turns"][0]["dice"][0] += 1
    battle.save()
    assert named("its proof does not verify. Turn 1, dice")
    change(battle, proof_data=None)
    assert faults() == [f"Topic {battle.topic_id} ({battle}), engagement 1: it has no proof."]


@pytest.mark.slow
def test_a_record_that_is_not_its_proofs(battle):
    each_is_named(
        (lambda: battle.turns.last().delete(), "as its turns"),
        (lambda: change(battle.turns.first(), record_data={}), "as its turns"),
        (lambda: battle.tallies.update(roster_data={}), "as its phases"),
        (lambda: change(battle, secret="0" * 64), "as its secret"),
        (lambda: change(battle.topic, result="draw"), "has not finished that way"),
        (lambda: change(battle, stage="fighting"), "still open, but the topic is over"),
        (lambda: change(battle, stage="void"), "stands, but its stage is “Void”"),
        (lambda: Topic.objects.all().delete(), "for an engagement that is missing"),
    )


@pytest.mark.parametrize("settles_again", [False, True])
def test_a_reopened_battle_whose_first_settlement_still_stands(cast, settles_again):
    battle = cast.confirm(cast.battle(10_000, 1_000, typed_dice=True))
    cast.win_turn(battle)
    mistakes.correct(cast, battle, bonus=mistakes.bonus("defender", 30), turn=1, dice=EVEN_DICE)
    if settles_again:
        cast.win_turn(battle)
    assert (faults(), battle.is_open) == ([], not settles_again)
    Posting.objects.filter(source__endswith=":correction").update(source="")
    assert named("the settlements that stand are [1, 2]" if settles_again else "stands, but its")
    assert named("were lost, but the journal says")


def test_an_undoing_that_gives_back_too_few(cast, battle):
    voiding.void_topic(topic=battle.topic, **cast.by_staff)
    assert faults() == []
    given_back = entries.filter(posting__cause="correction", resource="men").last()
    change(given_back, change=F("change") - 1, balance=F("balance") - 1)
    given_back.force.stocks.filter(resource="men").update(amount=F("amount") - 1)
    (fault,) = faults()
    assert "does not undo" in fault
    assert "men is -1 out" in fault


@pytest.mark.slow
def test_the_tavern(db, monkeypatch):
    tavern = Tavern(monkeypatch)
    table = tavern.sit()
    bet = bets.offer_bet(actor=tavern.ori, table=table, backs=0, stake=10)
    bets.take_bet(actor=tavern.bofur, bet=bet)
    tavern.whisper(table)
    while not fresh(table).is_over:
        tavern.play(table, None)
    bets.offer_bet(actor=tavern.ori, table=tavern.sit(), backs=1, stake=5)
    each_is_named(
        (lambda: Patron.objects.filter(name="ori").update(coins=999), "ori's purse holds 999"),
        (lambda: Patron.objects.filter(name="ori").update(won=9), "ori's record has 9 as won"),
        (lambda: Bet.objects.filter(state="open").update(stake=6), "bet of 6 that is open"),
        (lambda: Bet.objects.filter(state="paid").update(state="taken"), "still held"),
        (lambda: CoinEntry.objects.filter(cause="won").delete(), "bet of 10 that is paid"),
        (lambda: Seat.objects.update(outcome="lost"), "as its winner"),
        (lambda: Seat.objects.update(rolls=[50, 50, 50]), "as its rounds"),
        (lambda: Seat.objects.update(pools=[1, 1, 1]), "cannot be played"),
        (lambda: Table.objects.update(proof_data={}), "does not verify"),
    )


def test_a_game_of_the_beer_cart(cast):
    match = beer_cart.start_match(actor=cast.ned, opponent=None)
    beer_cart.concede(actor=cast.ned, match=match)
    assert faults() == []
    Match.objects.update(winner=0)
    assert named("as its winner")
    change(match, proof_data=match.proof_data | {"secret": "0" * 64})
    assert named(f"Beer Cart game {match.pk}: its proof does not verify")


def test_the_command_names_each_fault_and_fails(transactional_db, capsys):
    Cast()
    call_command("audit")
    assert capsys.readouterr().out.endswith("no fault.\n")
    Stock.objects.filter(resource="gold").update(amount=1)
    with pytest.raises(CommandError, match="found 3 faults"):
        call_command("audit")
    assert capsys.readouterr().out.count("gold: the balance is 1,") == 3


@pytest.mark.slow
def test_a_battle_that_is_settled_during_the_audit_is_no_fault(
    transactional_db, monkeypatch, capsys
):
    cast = Cast()
    battle = cast.confirm(cast.battle(3_000, 2_000))
    read_postings = audit._standing_postings

    def settle():
        cast.play_out(battle)
        connection.close()

    def read_postings_then_settle():
        postings = read_postings()
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(settle).result()
        return postings

    monkeypatch.setattr(audit, "_standing_postings", read_postings_then_settle)
    call_command("audit")
    assert "engagements 0" in capsys.readouterr().out
    assert fresh(battle).stage == Engagement.Stage.SETTLED


@pytest.mark.slow
def test_an_empty_database_is_not_passed_as_sound(tmp_path):
    done = warroom("audit", folder=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "empty or out of date" in done.stderr
