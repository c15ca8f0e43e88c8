"""A generated region's tourneys, duels and games: some over, and some still open."""

from datetime import timedelta

from django.utils import timezone

from battles.games.azgh_raban.models import Table, Tournament
from battles.games.azgh_raban.services import bets, challenges, chat, ritual, tournaments
from battles.games.beer_cart import services as beer_cart
from battles.tourneys.guests import Guest
from battles.tourneys.models import Duel, Tourney
from battles.tourneys.services import duels, entering, hosting, playing
from warroom.accounts.models import Member
from warroom.core.progress import with_progress
from warroom.ops.generating.houses import Seat

CART_STEPS = 6


def play(staff: Member, seats: list[Seat]) -> None:
    playing.start(actor=staff, tourney=_announce(staff, seats[0]))
    _announce(staff, seats[1])
    _duels(seats)
    players = [it.holder for it in seats]
    _tavern(players)
    _beer_cart(*players[-2:])


def _announce(staff: Member, host: Seat) -> Tourney:
    tourney = hosting.announce(
        actor=staff,
        name=f"The tourney at {host.castle}",
        place=host.castle.place,
        host=host.house,
        events=[hosting.Plan("joust", "blunted", 100, 20)],
        closes_at=timezone.now() + timedelta(days=90),
    )
    riders = [Guest(f"Rider {it}", it % 3) for it in range(1, 9)]
    entering.add_entrants(actor=staff, tourney=tourney, names=riders, events=["joust"])
    return tourney


def _duels(seats: list[Seat]) -> None:
    """Of three challenges, the first is for `fight_duels`, and the last stays open."""
    for at in (4, 6, 8):
        first, second = seats[at : at + 2]
        duel = duels.challenge(
            actor=first.holder,
            challenger=first.house.characters.earliest("pk"),
            opponent=second.house.characters.earliest("pk"),
            stakes="blunted",
            at_once=at == 4,
        )
        if at == 6:
            duels.decline(actor=second.holder, duel=duel)


def fight_duels() -> None:
    """These cannot be copied, since the dice depend on the names."""
    for duel in with_progress(list(Duel.objects.filter(at_once=True).order_by("pk")), "Duelling"):
        assert duel.opponent.player is not None
        duels.accept(actor=duel.opponent.player, duel=duel, phrase="first blood")


def _tavern(players: list[Member]) -> None:
    pair = players[-2:]
    for host in players[:3]:
        name, kind = f"The tankard of {host}", Tournament.Kind.KNOCK_OUT
        cup = tournaments.open_tournament(actor=host, name=name, kind=kind)
        for player in pair:
            tournaments.enter(actor=player, tournament=cup)
    tournaments.start(actor=host, tournament=cup)
    table = Table.objects.get()
    for player in pair:
        ritual.share_meal(actor=player, table=table)
    for player, split in zip(pair, ((20, 40, 40), (45, 10, 45)), strict=True):
        ritual.whisper(actor=player, table=table, split=split)
    while not table.is_over:
        for player in pair:
            ritual.roll(actor=player, table=table, round_number=table.round)

    table = challenges.challenge(actor=pair[0], opponent=pair[1])
    challenges.accept(actor=pair[1], table=table)
    chat.say(actor=pair[0], table=table, text="Sit, and eat.")
    bets.offer_bet(actor=players[0], table=table, backs=0, stake=10)


def _beer_cart(first: Member, second: Member) -> None:
    for is_conceded in (True, False):
        match = beer_cart.start_match(actor=first, opponent=second)
        beer_cart.accept(actor=second, match=match)
        while match.step < CART_STEPS and match.awaited and (player := match.awaited.member):
            beer_cart.give_orders(actor=player, match=match, step=match.step, orders=None)
        if is_conceded:
            beer_cart.concede(actor=second, match=match)
