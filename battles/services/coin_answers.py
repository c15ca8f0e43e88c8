"""Answering the God's Coin for a character once and for all."""

from battles.models import CoinAnswer, Command, Engagement
from battles.selectors.waiting import awaited_consents
from battles.services.tallies import answer_for_commander
from ledgers.access import plays
from ledgers.models import Character
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.world.lock import reread, write_lock


def require_own_character(actor: Member, character: Character) -> None:
    """Staff can answer for a player in one battle, but not in all that are to come."""
    if not plays(actor, character):
        raise Refusal.forbidden(f"Only {character}'s player can answer for every battle.")


@write_lock()
def answer_for_good(*, actor: Member, character: Character, consents: bool | None) -> None:
    """None goes back to being asked. It also answers for a battle that is asking now."""
    reread(character)
    require_own_character(actor, character)
    CoinAnswer.objects.filter(character=character).delete()
    if consents is None:
        return
    CoinAnswer.objects.create(character=character, player=character.player, consents=consents)
    asking = Command.objects.filter(character=character, engagement__stage=Engagement.Stage.TALLY)
    for command in asking:
        if command in awaited_consents(command.engagement):
            answer_for_commander(actor=actor, command=command, consents=consents)
