"""Deleting an account: who may, what goes, what stays, and that nothing waits for it after."""

import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.sessions.models import Session
from django.utils import timezone

from battles.games.azgh_raban.models import ChatLine, Seat, Table
from battles.games.azgh_raban.services import bets, challenges, elsewhere, ritual, tournaments
from battles.games.beer_cart import services as beer_cart
from battles.games.beer_cart.models import Match
from battles.models import Engagement, Event, Remark, Topic, Turn
from battles.plots.services.threads import open_plot
from battles.selectors.waiting import next_steps
from battles.services import deadlines
from ledgers.models import Character, Entry, HouseRequest, Posting
from ledgers.services import characters, holders, regrouping
from tests.audited import faults
from tests.battles.mistakes import bonus, correct
from tests.cast import Api, fresh, refused
from tests.markup import squeezed
from warroom.accounts.models import Member
from warroom.members.deletion import delete_account, delete_own_account
from warroom.members.resets import issue_reset_key, use_reset_key
from warroom.notices.mail import set_wish
from warroom.notices.services import notify
from warroom.ops.demo import ensure_demo
from warroom.world.models import Receipt, StaffLogEntry
from warroom.world.services import set_staff

PASSWORD = "a raven at dawn"


@pytest.fixture(params=["by themselves", "by staff"])
def delete(request, cast):
    if request.param == "by staff":
        return lambda member: delete_account(member=fresh(member), **cast.by_staff)
    return lambda member: delete_own_account(member=fresh(member))


def exists(member):
    return fresh(member).is_active


def with_password(member):
    member.set_password(PASSWORD)
    member.save()
    return member


def laid(first, second, judicator=None):
    table = challenges.challenge(actor=first, opponent=second, judicator=judicator)
    for member in filter(None, (second, judicator)):
        challenges.accept(actor=member, table=table)
    return table


def started(organiser, kind, players, **options):
    cup = tournaments.open_tournament(actor=organiser, name="Cup", kind=kind, **options)
    for player in players:
        tournaments.enter(actor=player, tournament=cup)
    tournaments.start(actor=organiser, tournament=cup)
    return cup


# Who may


def test_a_member_must_give_their_password(cast, browse):
    ned = browse(with_password(cast.ned))
    for wrong in ({}, {"name": "ned"}, {"password": "winter"}):
        assert ned.post("/account/delete/", wrong).status_code == 400
    assert exists(cast.ned)
    page = ned.post("/account/delete/", {"password": PASSWORD}, follow=True)
    assert "Your account is deleted" in page.text
    assert not exists(cast.ned)
    assert "ned deleted their account. Staff now act for" in cast.staff.notices.first().text


def test_guesses_at_the_password_run_out(cast, browse):
    ned = browse(with_password(cast.ned))
    for guess in range(20):
        ned.post("/account/delete/", {"password": f"guess {guess}"})
    assert "Too many" in ned.post("/account/delete/", {"password": PASSWORD}).text
    assert exists(cast.ned)


def test_a_member_with_no_password_must_have_just_signed_in(cast, browse, time_machine):
    left_open = browse(cast.ned)
    time_machine.move_to(timezone.now() + timedelta(minutes=6))
    assert "Sign in again" in left_open.post("/account/delete/", {"name": "ned"}).text
    assert browse(cast.ned).post("/account/delete/", {"name": "nod"}).status_code == 400
    assert exists(cast.ned)
    browse(cast.ned).post("/account/delete/", {"name": "ned"})
    assert not exists(cast.ned)


def test_staff_give_the_name_and_a_reason_which_is_logged(cast, browse):
    staff, path = browse(cast.staff), "/members/ned/delete/"
    for wrong in ({"name": "ned"}, {"name": "tywin", "reason": "Spam"}):
        assert staff.post(path, wrong).status_code == 400
    assert exists(cast.ned)
    page = staff.post(path, {"name": "ned", "reason": "Spam"}, follow=True)
    assert ">Deleted<" in squeezed(page.text)
    assert "/members/ned/" not in page.text
    entry = StaffLogEntry.objects.first()
    assert (entry.summary, entry.reason) == ("Deleted the account of ned", "Spam")
    assert staff.post(path, {"name": "ned", "reason": "Again"}).status_code == 409


def test_the_last_member_of_staff_stays_and_none_skips_their_password(cast, browse):
    assert "Appoint another first" in browse(cast.staff).get("/account/delete/").text
    with refused("last_staff"):
        delete_own_account(member=cast.staff)
    set_staff(member=cast.ned, is_staff=True, **cast.by_staff)
    with refused("forbidden", "your own account"):
        delete_account(member=cast.staff, **cast.by_staff)
    delete_own_account(member=cast.staff)
    with refused("last_staff"):
        delete_own_account(member=cast.ned)
    with refused("forbidden", "Only staff"):  # a request that was already on its way
        delete_account(actor=cast.staff, member=cast.ned, reason="Too late")


# What goes


def test_every_way_in_and_all_that_is_personal_goes(cast, browse, delete):
    ned = with_password(cast.ned)
    Member.objects.filter(pk=ned.pk).update(email="ned@example.org", first_name="Eddard")
    EmailAddress.objects.create(user=ned, email="ned@example.org", verified=True)
    SocialAccount.objects.create(user=ned, provider="discord", uid="7")
    set_wish(member=ned, wants_mail=True)
    session, others, api = browse(ned), browse(cast.tywin), Api(ned)
    api.post("houses/tully/ask/", headers={"Idempotency-Key": "1"})
    assert Receipt.objects.filter(member=ned).exists()
    key = issue_reset_key(member=ned, **cast.by_staff)

    delete(ned)
    ned = fresh(ned)
    notify([ned], "News", "/")
    assert (ned.email, ned.first_name, ned.has_usable_password()) == ("", "", False)
    for relation in Member._meta.get_fields(include_hidden=True):
        if relation.auto_created and getattr(relation.remote_field, "name", "") in (
            "member",
            "user",
        ):
            rows = relation.related_model.objects.filter(**{relation.remote_field.name: ned})
            assert not rows.exists(), relation
    assert Session.objects.get().pk == others.session.session_key
    assert (session.get("/account/").status_code, api.get("ledgers/").status_code) == (302, 401)
    with refused("dead_link"):
        use_reset_key(key=key, password=PASSWORD)


def test_a_deleted_account_cannot_be_brought_back_into_play(cast):
    delete_own_account(member=cast.ned)
    with refused("deleted"):
        issue_reset_key(member=cast.ned, **cast.by_staff)
    with refused("deleted"):
        set_staff(member=cast.ned, is_staff=True, **cast.by_staff)
    for named in ({"holders": ["ned"]}, {"add": "ned"}):
        answer = Api(cast.staff).post("houses/stark/holders/", {**named, "reason": "Back"})
        assert answer.json()["errors"].keys() == named.keys()


def test_nobody_can_sign_up_under_the_name_or_one_like_it(cast, browse):
    delete_own_account(member=cast.tywin)

    def signs_up(name):
        sent = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        return browse().post("/accounts/signup/", sent).status_code == 302

    cyrillic, full_width = "t\u0443win", "\uff54ywin"
    alike = ["tywin", "Tywin", "tywin.", "tywín", "TYWlN", cyrillic, full_width]
    assert [name for name in (*alike, "tyrion") if signs_up(name)] == ["tyrion"]


# What is handed on


def test_houses_characters_and_borrowed_forces_are_handed_on(cast, delete):
    ned = cast.ned
    robb, rickard = (
        cast.character("Robb", cast.stark),
        cast.character("Rickard", cast.stark, state="dead"),
    )
    characters.add_character(actor=ned, name="Proposed", player=ned)
    holders.ask_for_house(actor=ned, house=cast.tully)
    lions = cast.army(cast.lannister, 100)
    regrouping.lend(actor=cast.tywin, force=lions, member=ned)
    delete(ned)
    assert not cast.stark.holders.exists()
    assert not HouseRequest.objects.exists()
    assert {it: it.player for it in Character.objects.all()} == {robb: None, rickard: ned}
    assert fresh(lions).lent_to is None
    assert "is taken back from ned" in cast.tywin.notices.first().text


@pytest.mark.slow
def test_a_captaincy_passes_to_another_holder_and_then_to_staff(cast, delete):
    battle = cast.battle()
    holders.set_holders(house=cast.stark, holders=[cast.ned, cast.reader], **cast.by_staff)
    deadlines.count_waits()
    delete(cast.ned)
    assert not battle.topic.waits.filter(who=cast.ned).exists()
    assert fresh(battle.topic).party("defender").captain == cast.reader
    delete(cast.reader)
    assert {it.who for it in next_steps(fresh(battle.topic))} == {cast.tywin, None}
    cast.play_out(cast.confirm(battle))
    assert fresh(battle.topic).is_over


def test_staff_who_captain_a_side_without_a_house_are_replaced(cast, delete):
    topic = cast.battle().topic
    set_staff(member=cast.reader, is_staff=True, **cast.by_staff)
    topic.parties.filter(side="defender").update(captain=cast.reader)
    delete(cast.reader)
    assert fresh(topic).party("defender").captain == cast.ned


def test_a_finished_battle_keeps_its_captain_until_a_correction_reopens_it(cast):
    battle = cast.confirm(cast.battle(10_000, 1_000, typed_dice=True))
    cast.win_turn(battle)
    delete_own_account(member=cast.ned)
    correct(cast, battle, homeland=1)
    assert fresh(battle.topic).party("defender").captain == cast.ned
    correct(cast, battle, bonus=bonus("defender", 100))
    assert fresh(battle.topic).party("defender").captain is None


# The games


def test_a_players_tables_end_and_the_bets_on_them_are_paid(cast, delete):
    playing = laid(cast.ned, cast.tywin)
    bet = bets.offer_bet(actor=cast.reader, table=playing, backs=1, stake=10)
    bets.take_bet(actor=cast.staff, bet=bet)
    asking = challenges.challenge(actor=cast.ned, opponent=cast.tywin)
    asked = challenges.challenge(actor=cast.tywin, opponent=cast.ned)
    alone = challenges.play_the_computer(actor=cast.ned)
    delete(cast.ned)
    states = [fresh(it).state for it in (playing, alone, asking, asked)]
    assert states == ["finished", "finished", "void", "void"]
    assert [it.outcome for it in fresh(playing).pair] == ["lost", "won"]
    assert fresh(cast.reader).patron.coins == 110


def test_a_round_that_was_rolled_is_announced_before_the_forfeit(cast, delete):
    table, players = laid(cast.ned, cast.tywin, cast.reader), (cast.ned, cast.tywin)
    for player in players:
        ritual.share_meal(actor=player, table=table)
    ritual.call_for_tactics(actor=cast.reader, table=table)
    for player in players:
        ritual.whisper(actor=player, table=table, split=(30, 30, 40))
    ritual.call_round(actor=cast.reader, table=table, round_number=1)
    for player in players:
        ritual.roll(actor=player, table=table, round_number=1)
    delete(cast.ned)
    assert (fresh(table).state, fresh(table).announced) == ("finished", 1)


def test_a_bet_that_was_taken_stands_and_one_on_offer_is_withdrawn(cast, delete):
    table = laid(cast.ned, cast.tywin)
    taken, offered = (
        bets.offer_bet(actor=cast.reader, table=table, backs=0, stake=5) for _ in "ab"
    )
    bets.take_bet(actor=cast.staff, bet=taken)
    delete(cast.reader)
    assert (fresh(taken).state, fresh(offered).state) == ("taken", "returned")
    ritual.forfeit(actor=cast.ned, table=table)
    assert fresh(cast.staff).patron.coins == 105


def test_the_house_takes_over_from_a_judicator_where_it_can(cast, delete):
    judge, guests = cast.reader, [("Dori", True), ("Nori", True)]
    table = laid(cast.ned, cast.tywin, judge)
    for player in (cast.ned, cast.tywin):
        ritual.share_meal(actor=player, table=table)
    cup = started(judge, "knock_out", [cast.ned, cast.tywin], judges=True)
    typed_table = elsewhere.judge_elsewhere(actor=judge, players=guests)
    typed_cup = started(judge, "round_robin", [], guests=guests)
    unstarted = tournaments.open_tournament(actor=judge, name="Later", kind="knock_out")
    delete(judge)
    states = [fresh(it).state for it in (table, cup, typed_table, typed_cup, unstarted)]
    assert states == ["tactics", "playing", "void", "void", "open"]
    assert not Table.objects.filter(judicator=judge).exclude(state="void").exists()
    assert (fresh(cup).judicator, fresh(unstarted).organiser) == (None, None)
    assert cast.staff.notices.filter(text__startswith="Later has lost its organiser").exists()


@pytest.mark.parametrize("kind", ["knock_out", "round_robin"])
@pytest.mark.parametrize("leaver", ["ned", "tywin", "reader"])  # one of the three has a bye
def test_a_tournament_goes_on_to_its_end_without_a_player(cast, kind, leaver):
    leaver = getattr(cast, leaver)
    cup = started(cast.staff, kind, [cast.ned, cast.tywin, cast.reader])
    unstarted = tournaments.open_tournament(actor=cast.staff, name="Later", kind=kind)
    tournaments.enter(actor=leaver, tournament=unstarted)
    delete_own_account(member=leaver)
    assert not unstarted.entrants.exists()
    while table := Table.objects.exclude(state__in=Table.OVER).first():
        assert not table.seat_of(leaver)
        ritual.forfeit(actor=table.pair[0].patron.member, table=table)
    assert fresh(cup).champion.patron.member != leaver


def test_a_player_who_was_knocked_out_is_not_shown_as_withdrawn(cast):
    cup = started(cast.staff, "knock_out", [cast.ned, cast.tywin, cast.reader])
    table = Table.objects.get()
    loser = table.pair[0].patron.member
    ritual.forfeit(actor=loser, table=table)
    delete_own_account(member=loser)
    assert not cup.entrants.filter(has_withdrawn=True).exists()


def test_beer_cart_games_are_conceded_or_called_off(cast, delete):
    playing, asking, alone, shared = (
        beer_cart.start_match(actor=cast.ned, opponent=it)
        for it in (cast.tywin, cast.tywin, None, cast.ned)
    )
    beer_cart.accept(actor=cast.tywin, match=playing)
    asked = beer_cart.start_match(actor=cast.tywin, opponent=cast.ned)
    delete(cast.ned)
    states = [fresh(it).state for it in (playing, alone, shared, asking, asked)]
    assert states == ["finished"] * 3 + ["void"] * 2
    assert fresh(playing).winner == 1


# What stays


def history():
    models = (Posting, Entry, Event, Turn, Remark, ChatLine, StaffLogEntry, Engagement)
    finished = [
        Table.objects.filter(state="finished"),
        Seat.objects.filter(table__state="finished"),
        Match.objects.filter(state="finished"),
    ]
    tables = [*(model.objects.all() for model in models), *finished]
    return {
        (rows.model, row[rows.model._meta.pk.attname]): row
        for rows in tables
        for row in rows.values()
    }


@pytest.mark.slow
def test_the_demos_history_outlives_all_who_made_it(browse):
    ensure_demo()
    heir, before = Member.objects.create_user("heir", is_staff=True), history()
    for member in Member.objects.exclude(pk=heir.pk):
        delete_account(actor=heir, member=member, reason="The war is over")

    after = history()
    assert [key for key, row in before.items() if after.get(key) != row] == []
    assert faults() == []
    assert {step.who for topic in Topic.objects.all() for step in next_steps(topic)} == {None}
    assert not Table.objects.exclude(state__in=Table.OVER).exists()

    client, pages, waiting = browse(heir), {}, ["/", "/beer-cart/"]
    history_page = r"/(topics|tavern/(tables|players|tournaments)|beer-cart/games)/\d+/(check/)?"
    lists = r"/(topics|tavern|tavern/players|tavern/tournaments|journal|staff|staff/log|members)/"
    while waiting:
        if (url := waiting.pop()) not in pages:
            response = client.get(url)
            assert response.status_code == 200, url
            pages[url] = response.text
            links = re.findall(r'href="([^"?#]*)', response.text)
            waiting += [it for it in links if re.fullmatch(f"{history_page}|{lists}", it)]
    assert sum(url.endswith("/check/") for url in pages) >= 3
    assert "lannister" in pages[Remark.objects.earliest("id").topic.get_absolute_url()]
    assert "stark against lannister" in pages[Match.objects.get().get_absolute_url()]
    assert "stark" in pages["/tavern/players/"]


def test_a_deleted_members_open_plot_is_called_off(cast):
    plot = open_plot(actor=cast.ned, title="A scheme", body="Hush")
    delete_account(member=cast.ned, **cast.by_staff)
    assert fresh(plot).state == "called_off"
