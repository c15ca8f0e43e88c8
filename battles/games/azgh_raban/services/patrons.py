"""Patrons, their purses and their standing."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import F

from battles.games.azgh_raban.models import Bet, CoinEntry, Patron, Seat
from battles.games.azgh_raban.models.patrons import FIRST_PURSE, Appearance
from ledgers.models import Character
from ledgers.models.named import name_key
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import counted
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock
from warroom.world.services import record_staff_action

MAX_PURSE = 1_000_000


@dataclass(frozen=True)
class Guise:
    """Who sits down, and as whom."""

    patron: Patron
    name: str
    is_dwarf: bool = False

    @classmethod
    def of(cls, row: Appearance) -> "Guise":
        return cls(row.patron, row.name, row.is_dwarf)


def patron_of(member: Member) -> Patron:
    details = {"kind": Patron.Kind.MEMBER, "name": member.username}
    patron, is_new = Patron.objects.get_or_create(member=member, defaults=details)
    if is_new:
        move_coin(patron, FIRST_PURSE, CoinEntry.Cause.FIRST)
    return patron


def member_as(member: Member, character: Character | None) -> Guise:
    if character is None:
        return Guise(patron_of(member), member.username)
    reread(character)
    if character.player != member or not character.is_living:
        message = "Play as yourself, or as a living character of yours that staff have approved."
        raise Refusal("not_your_character", message, field="character")
    return Guise(patron_of(member), character.name, character.is_dwarf)


def guest_of(judicator: Member, name: str, is_dwarf: bool) -> Guise:
    details = {"kind": Patron.Kind.GUEST, "name": name}
    patron, _ = Patron.objects.get_or_create(
        guest_of=judicator, key=name_key(name), defaults=details
    )
    return Guise(patron, patron.name, is_dwarf)


def guests_of(judicator: Member, players: Sequence[tuple[str, bool]]) -> tuple[Guise, Guise]:
    first, second = (guest_of(judicator, *player) for player in players)
    if first.patron == second.patron:
        raise Refusal("own_opponent", "The two players need different names.", field="second")
    return first, second


def the_computer() -> Guise:
    patron, _ = Patron.objects.get_or_create(
        kind=Patron.Kind.COMPUTER, defaults={"name": "Computer"}
    )
    return Guise(patron, patron.name)


def count_in_record(seat: Seat, *, times: int = 1) -> None:
    """-1 takes it out again."""
    changes = {name: F(name) + times * amount for name, amount in seat.record.items()}
    Patron.objects.filter(pk=seat.patron_id).update(**changes)


def move_coin(patron: Patron, change: int, cause: str, bet: Bet | None = None) -> None:
    CoinEntry.objects.create(patron=patron, change=change, cause=cause, bet=bet)
    Patron.objects.filter(pk=patron.pk).update(coins=F("coins") + change)
    reread(patron)


@write_lock()
def refill_purse(*, actor: Member, member: Member, coins: int, reason: str) -> Patron:
    require_staff(actor)
    patron = patron_of(member)
    if patron.coins + coins > MAX_PURSE:
        message = f"Staff can fill a purse to {MAX_PURSE:,} coins, and it has {patron.coins:,}."
        raise Refusal("past_limit", message, field="coins")
    move_coin(patron, coins, CoinEntry.Cause.REFILL)
    gift, url = counted(coins, "coin"), patron.get_absolute_url()
    record_staff_action(actor, f"Put {gift} in {member}'s purse", reason=reason, url=url)
    notify([member], f"Staff put {gift} in your purse.", url, but=actor)
    return patron
