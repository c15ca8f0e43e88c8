import re

import pytest

from battles.games.azgh_raban.models import Table
from battles.games.azgh_raban.selectors.tournaments import standings_of
from battles.games.azgh_raban.services import bets, elsewhere, order, ritual, tournaments
from tests.battles.games.azgh_raban.conftest import FIRST, SECOND, TIE
from tests.cast import Api, fresh, refused


def started(tavern, kind, players=5):
    cup = tournaments.open_tournament(actor=tavern.staff, name="Cup", kind=kind)
    for member in tavern.everyone[:players]:
        tournaments.enter(actor=member, tournament=cup)
    tournaments.start(actor=tavern.staff, tournament=cup)
    return cup


def live(cup):
    return Table.objects.filter(fixture__tournament=cup).exclude(state__in=Table.OVER).last()


def play_all(tavern, cup, coward=None):
    """The one who comes first in `everyone` wins. The coward refuses their first game."""
    while table := live(cup):
        first, second = map(tavern.everyone.index, tavern.players(table))
        rolls = FIRST if first < second else SECOND
        tavern.play(tavern.whisper(table), rolls, rolls)
        if (
            coward in tavern.players(table)
            and table.seat_of(coward).number == table.game.may_refuse
        ):
            ritual.refuse_third_round(actor=coward, table=table)
            coward = None
        else:
            tavern.play(table, rolls)


def penalties(member):
    return [it.is_coward for it in member.patron.seats.order_by("table_id")]


@pytest.mark.slow
def test_a_round_robin_of_five_with_a_coward(tavern, browse):
    cup = started(tavern, "round_robin")
    play_all(tavern, cup, coward=tavern.bofur)
    table = [(it.name, row.won, row.lost, row.points) for it, row in standings_of(cup)]
    assert table == [(it.username, 4 - n, n, 8 - 2 * n) for n, it in enumerate(tavern.everyone)]
    assert fresh(cup).champion.name == "dori"
    tavern.game(players=(tavern.dori, tavern.bofur))
    assert penalties(tavern.bofur) == [False, True, True, True, False]
    assert browse().get(cup.get_absolute_url()).text.count("A bye") == 5
    assert Api().read(f"tavern/tournaments/{cup.pk}/")["standings"][0]["points"] == 8


def test_a_knock_out_of_five_with_a_coward(tavern, browse):
    cup = started(tavern, "knock_out")
    play_all(tavern, cup, coward=tavern.bofur)
    assert (fresh(cup).champion.name, Table.objects.count()) == ("dori", 4)
    assert browse().get(cup.get_absolute_url()).text.count("A bye") == 3
    # Knocked out, the coward had no games left, so the brand waits for the same judicator.
    tavern.game(players=(tavern.dori, tavern.bofur))
    assert penalties(tavern.bofur) == [False, True]


def test_a_drawn_knock_out_game_goes_to_extra_rounds(tavern):
    cup = started(tavern, "knock_out", 2)
    table = tavern.play(tavern.whisper(live(cup)), FIRST, SECOND, TIE, TIE, SECOND)
    assert (table.game.ending, fresh(cup).champion.name) == (("extra_round", 1), table.pair[1].name)


def test_a_withdrawal_forfeits_the_open_game_and_gives_the_rest_away(tavern):
    cup = started(tavern, "round_robin", 4)
    with refused("forbidden"):
        tournaments.withdraw(actor=tavern.nori, entrant=cup.entrants.get(name="dori"))
    tournaments.withdraw(actor=tavern.dori, entrant=cup.entrants.get(name="dori"))
    play_all(tavern, cup)
    table = [(it.name, row.points) for it, row in standings_of(cup)]
    assert table == [("nori", 6), ("balin", 4), ("ori", 2), ("dori", 0)]


def test_a_knock_out_goes_on_when_both_players_of_a_game_vanish(tavern):
    cup = started(tavern, "knock_out", 4)
    gone = live(cup)
    order.call_off(actor=tavern.staff, table=gone)
    play_all(tavern, cup)
    assert fresh(cup).champion.patron.member not in [*tavern.players(gone), None]


def test_entries_are_checked(tavern):
    cup = tournaments.open_tournament(actor=tavern.balin, name="Cup", kind="knock_out", judges=True)
    tournaments.enter(actor=tavern.dori, tournament=cup)
    for member, code in ((tavern.balin, "judges_own_game"), (tavern.dori, "entered_twice")):
        with refused(code):
            tournaments.enter(actor=member, tournament=cup)
    with refused("too_few_players"):
        tournaments.start(actor=tavern.balin, tournament=cup)


def test_calling_it_off_lays_no_more_tables(tavern):
    cup = started(tavern, "round_robin")
    tournaments.call_off(actor=tavern.staff, tournament=cup)
    assert {it.state for it in Table.objects.all()} == {"void"}


def test_a_tournament_can_be_played_elsewhere(tavern):
    api = Api(tavern.balin)
    pk = api.do("tavern/tournaments/new/", name="Cup", guests="1. Oin, a dwarf, Elfwine\n\n")["id"]
    api.do(f"tavern/tournaments/{pk}/start/")
    table = Table.objects.get()
    assert {(it.name, it.is_dwarf) for it in table.pair} == {("Oin", True), ("Elfwine", False)}
    assert (table.is_typed, table.state) == (True, "tactics")


def test_nobody_with_a_game_or_a_bet_at_stake_runs_a_tournament(tavern):
    cup = tournaments.open_tournament(actor=tavern.dori, name="Cup", kind="knock_out")
    for member in (tavern.dori, tavern.nori):
        entrant = tournaments.enter(actor=member, tournament=cup)
    tournaments.start(actor=tavern.dori, tournament=cup)
    bets.offer_bet(actor=tavern.staff, table=live(cup), backs=0, stake=5)
    for member in (tavern.dori, tavern.staff):
        with refused("forbidden", "at stake"):
            tournaments.call_off(actor=member, tournament=cup)
        with refused("forbidden", "at stake"):
            tournaments.withdraw(actor=member, entrant=fresh(entrant))


def test_a_round_robin_with_no_game_played_has_no_champion(tavern):
    cup = started(tavern, "round_robin", 3)
    while table := live(cup):
        order.call_off(actor=tavern.staff, table=table)
    assert (fresh(cup).state, fresh(cup).champion) == ("finished", None)


def test_a_slip_in_a_tournament_is_taken_back_until_the_next_game_begins(tavern):
    judge = {"actor": tavern.balin}
    guests = [(name, False) for name in "ABC"]
    cup = tournaments.open_tournament(**judge, name="Cup", kind="knock_out", guests=guests)
    tournaments.start(**judge, tournament=cup)
    semi = live(cup)
    order.rule_on_silence(**judge, table=semi, player=0)
    elsewhere.take_back(**judge, table=semi, revision=semi.revision)
    assert list(Table.objects.all()) == [semi]
    order.rule_on_silence(**judge, table=semi, player=1)
    assert semi.pair[0].name in str(live(cup))
    elsewhere.type_splits(**judge, table=live(cup), splits=[(0, 0, 100)] * 2)
    with refused("cannot_take_back", "later game"):
        elsewhere.take_back(**judge, table=semi, revision=semi.revision)


@pytest.mark.slow
def test_the_largest_round_robin_is_shown_a_stage_at_a_time(tavern, browse):
    judge, guests = {"actor": tavern.balin}, [(f"Dwarf {it}", False) for it in range(128)]
    cup = tournaments.open_tournament(**judge, name="Cup", kind="round_robin", guests=guests)
    tournaments.start(**judge, tournament=cup)

    def stages(query=""):
        page = browse(tavern.balin).get(cup.get_absolute_url() + query).text
        assert (page.count('class="fixture"'), len(page) < 200_000) == (64, True)
        return re.findall(r"<h3>Stage (\d+)", page)

    assert [stages(f"?stage={it}") for it in ("", 90, 999, "x")] == [["1"], ["90"], ["127"], ["1"]]
    cup.fixtures.filter(stage__lt=40).update(is_done=True)
    assert stages() == ["40"]
