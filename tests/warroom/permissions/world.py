"""One of everything that an address in table.txt names."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.utils import timezone

from battles.games.azgh_raban.services import bets, challenges, elsewhere, ritual, tournaments
from battles.games.beer_cart import services as beer_cart
from battles.models import Dispute, Revision
from battles.rules.corrections import Correction
from battles.services import corrections, declarations, parley, tallies, turns, wars
from battles.services.lineups import Lineup
from ledgers.bundles import Bundle
from ledgers.models import Dragon, Posting, Road
from ledgers.parts import Part
from ledgers.services import deals, holders, levies, movements, petitions, realm, regrouping
from tests.cast import fresh
from tests.warroom.permissions import (
    beacon,
    bookkeeping,
    characters,
    chronicle,
    economy,
    pictures,
    plots,
    rolls,
    rulebook,
    tourneys,
)
from warroom.accounts.models import Member
from warroom.accounts.services import make_token
from warroom.notices.models import Webhook
from warroom.world.models import World


def build(cast):
    """Returns each role's member, and the ids by name."""
    # No day may end in the middle of a refused request, which would then seem to write.
    World.objects.update(next_day_at=timezone.now() + timedelta(days=1))
    cast.judge = Member.objects.create_user("judge")
    cast.other_staff = Member.objects.create_user("hand", is_staff=True)
    members = {
        "member": cast.reader,
        "owner": cast.ned,
        "rival": cast.tywin,
        "judge": cast.judge,
        "staff": cast.staff,
    }
    for member in members.values():
        member.set_password("a raven at dawn")
        member.save()
        address = f"{member}@example.org"
        EmailAddress.objects.create(user=member, email=address, verified=True, primary=True)
    make_token(member=cast.ned, name="A bot")
    rows = {"token": cast.ned.tokens.get()} | _ledgers(cast) | _declarations(cast)
    rows |= _battles(cast) | _games(cast)
    rows["webhook"] = Webhook.objects.create(name="war", address="never sent to")
    rows |= of_the_features(cast)
    return members, {name: row.pk for name, row in rows.items()}


def of_the_features(cast):
    features = (
        characters,
        rolls,
        plots,
        tourneys,
        rulebook,
        economy,
        bookkeeping,
        chronicle,
        beacon,
    )
    return {name: row for it in (*features, pictures) for name, row in it.rows(cast).items()}


def _ledgers(cast):
    ned, stark, castle = cast.ned, cast.stark, cast.stark.seat
    army, lent_army = cast.army(stark, 900), cast.army(stark, 100)
    regrouping.lend(actor=ned, force=lent_army, member=cast.tywin)
    cast.dragon("Ash", army)
    levies.set_levy(house=stark, cap=50_000, pool=10, **cast.by_staff)
    realm.join_places(actor=cast.staff, place=cast.ford, to=castle.place, by_sea=False, days=1)
    gift = {"gives": Bundle(goods={"gold": 1}), "asks": Bundle()}
    by_night = {"destination": cast.ford, "part": Part(10), "is_secret": True}
    return {
        "region": cast.north,
        "place": cast.ford,
        "road": Road.objects.first(),
        "castle": castle,
        "army": army,
        "lent_army": lent_army,
        "fleet": cast.fleet(stark, 5),
        "dragon": Dragon.objects.get(),
        "posting": Posting.objects.earliest("pk"),
        "house_request": holders.ask_for_house(actor=ned, house=cast.tully),
        "deal": deals.propose_deal(actor=ned, house=stark, partner=cast.lannister, **gift),
        "petition": petitions.ask_to_muster(actor=ned, house=stark, castle=castle, men=1),
        "movement": cast.ask(stark, 10),
        "secret_march": movements.request_movement(actor=ned, force=castle.garrison, **by_night),
    }


def _battles(cast):
    ned, staff = cast.ned, cast.staff
    old = cast.confirm(cast.battle(900, 900))
    turns.play_turns(actor=staff, battle=old, turn=1)
    mending = {"mending": Correction(homeland=1), "commit": True}
    corrections.correct(battle=old, revision=1, turn=2, **mending, **cast.by_staff)
    cast.play_out(old)

    robb = cast.character("Robb", cast.stark)
    wolves = cast.army(cast.stark, 900, characters=[robb])
    battle = cast.open([cast.army(cast.lannister, 900)], Lineup([wolves], [robb]))
    mud = tallies.add_modifier(
        battle=battle, side="attacker", name="Mud", amount=-1, **cast.by_staff
    )
    tallies.dispute_tally(actor=ned, battle=battle, side="defender", version=2, note="No")
    return {
        "old_battle": old.topic,
        "revision": Revision.objects.get(),
        "battle": battle.topic,
        "character": robb,
        "command": battle.commands.get(),
        "modifier": mud,
        "dispute": Dispute.objects.get(),
        "offer": parley.offer_terms(
            actor=ned, topic=battle.topic, side="defender", outcome="peace"
        ),
        "post": parley.add_post(actor=ned, topic=battle.topic, body="Yield!"),
        "hidden_battle": cast.battle(100, 100, is_hidden=True).topic,
        "siege": cast.siege(),
        "war": wars.save_war(actor=staff, name="War", first_houses=[], second_houses=[]),
    }


def _declarations(cast):
    place = cast.tully.seat.place
    wolves, riders = (cast.army(cast.stark, men, place) for men in (20, 10))
    regrouping.lend(actor=cast.ned, force=riders, member=cast.judge)
    siege = declarations.besiege(actor=cast.ned, force=wolves)
    joining = {"declaration": siege, "force": riders, "side": "attacker"}
    return {"declaration": siege, "pledge": declarations.ask_to_join(actor=cast.ned, **joining)}


def _games(cast):
    ned, tywin, judge = cast.ned, cast.tywin, cast.judge

    def laid(first, second, judicator=None):
        table = challenges.challenge(actor=first, opponent=second, judicator=judicator)
        for member in filter(None, (second, judicator)):
            challenges.accept(actor=member, table=table)
        return table

    def begun():
        match = beer_cart.start_match(actor=ned, opponent=tywin)
        beer_cart.accept(actor=tywin, match=match)
        return match

    table, old_table, old_match = laid(ned, tywin, judge), laid(ned, tywin), begun()
    ritual.forfeit(actor=ned, table=old_table)
    beer_cart.concede(actor=ned, match=old_match)
    cup = tournaments.open_tournament(actor=judge, name="Cup", kind="knock_out")
    guests = [("Dori", True), ("Nori", True)]
    stake = {"backs": 0, "stake": 1}
    return {
        "table": table,
        "old_table": old_table,
        "typed_table": elsewhere.judge_elsewhere(actor=judge, players=guests),
        "patron": fresh(ned).patron,
        "bet": bets.offer_bet(actor=cast.other_staff, table=table, **stake),
        "owners_bet": bets.offer_bet(actor=ned, table=laid(tywin, judge), **stake),
        "cup": cup,
        "entrant": tournaments.enter(actor=ned, tournament=cup),
        "match": begun(),
        "old_match": old_match,
        "cart_challenge": beer_cart.start_match(actor=ned, opponent=tywin),
    }
