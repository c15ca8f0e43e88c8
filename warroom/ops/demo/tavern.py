"""The demo's tavern: a finished tournament, and a table that is open to bets."""

from battles.games.azgh_raban.models import Table, Tournament
from battles.games.azgh_raban.rules.splits import Split
from battles.games.azgh_raban.services import bets, challenges, chat, ritual, tournaments
from ledgers.services import characters
from warroom.accounts.models import Member
from warroom.ops.demo.realm import Realm

SPLITS: dict[str, Split] = {
    "staff": (0, 46, 54),
    "stark": (20, 40, 40),
    "lannister": (45, 10, 45),
    "reader": (34, 33, 33),
}


def play(realm: Realm) -> None:
    dori = characters.add_character(
        actor=realm.staff, name="Dori", player=realm.reader, is_dwarf=True
    )
    cup = tournaments.open_tournament(
        actor=realm.staff, name="The Midwinter Tankard", kind=Tournament.Kind.KNOCK_OUT
    )
    tournaments.enter(actor=realm.reader, tournament=cup, character=dori)
    for member in (realm.staff, realm.stark, realm.lannister):
        tournaments.enter(actor=member, tournament=cup)
    tournaments.start(actor=realm.staff, tournament=cup)
    while table := Table.objects.exclude(state__in=Table.OVER).last():
        _play_out(table)

    table = challenges.challenge(actor=realm.reader, opponent=realm.stark, character=dori)
    challenges.accept(actor=realm.stark, table=table)
    ritual.share_meal(actor=realm.reader, table=table)
    chat.say(actor=realm.reader, table=table, text="Eat up. You will need your strength.")
    bets.offer_bet(actor=realm.lannister, table=table, backs=0, stake=10)


def _play_out(table: Table) -> None:
    players = Member.objects.filter(patron__seats__table=table)
    for player in players:
        ritual.share_meal(actor=player, table=table)
    for player in players:
        ritual.whisper(actor=player, table=table, split=SPLITS[player.username])
    while not table.is_over:
        for player in players:
            ritual.roll(actor=player, table=table, round_number=table.round)
