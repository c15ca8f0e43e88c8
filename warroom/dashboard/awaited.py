"""What a member has asked for, and others have yet to answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from battles.access import of_own_declarations
from battles.plots.selectors import lists as plots
from battles.selectors.declarations import pending_drafts
from battles.tourneys.models import Duel
from ledgers.models import Character, Deal, Movement, Petition
from ledgers.selectors.forces import listed_movements
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.dashboard.desk import SHOWN


@dataclass(frozen=True)
class Awaited:
    what: str  # follows "You are waiting for"
    url: str
    since: datetime


def awaited_by(member: Member) -> list[Awaited]:
    awaited = [*_of_the_ledgers(member), *_of_war(member), *_of_characters(member)]
    return sorted(awaited, key=lambda it: it.since)


def _of_the_ledgers(member: Member) -> Iterator[Awaited]:
    for wish in member.house_requests.select_related("house")[:SHOWN]:
        yield Awaited(f"Staff to grant you {wish.house}", wish.house.get_absolute_url(), wish.at)
    for character in member.characters.filter(state=Character.State.PROPOSED)[:SHOWN]:
        what = f"Staff to approve {character}"
        yield Awaited(what, character.get_absolute_url(), character.created_at)
    petitions = Petition.objects.filter(state=Petition.State.PENDING, house__holders=member)
    for petition in petitions[:SHOWN]:
        what = f"Staff to let you {petition.summary}"
        yield Awaited(what, petition.get_absolute_url(), petition.at)
    deals = Deal.objects.filter(state=Deal.State.OPEN, proposer__holders=member)
    for deal in deals.select_related("partner")[:SHOWN]:
        yield Awaited(f"{deal.partner} to answer your deal", deal.get_absolute_url(), deal.at)


def _of_war(member: Member) -> Iterator[Awaited]:
    viewer = Viewer(member)
    own = Q(force__house__in=member.houses.all()) | Q(force__lent_to=member)
    for march in listed_movements(viewer).filter(own, state__in=Movement.UNDER_WAY)[:SHOWN]:
        yield Awaited(_next_for(march), march.get_absolute_url(), march.recall_asked_at or march.at)
    for draft in pending_drafts(viewer, of_own_declarations(member), SHOWN):
        declaration = draft.declaration
        yield Awaited(
            f"Staff to open {declaration}", declaration.get_absolute_url(), declaration.at
        )


def _of_characters(member: Member) -> Iterator[Awaited]:
    for it in plots.awaited_by(member, SHOWN):
        yield Awaited(f"Staff to {it.what} “{it.plot}”", it.plot.get_absolute_url(), it.since)
    offered = Duel.objects.filter(state=Duel.State.OFFERED, actor=member)
    for duel in offered.select_related("opponent"):
        yield Awaited(f"{duel.opponent} to answer your challenge", duel.get_absolute_url(), duel.at)


def _next_for(march: Movement) -> str:
    if march.destination is None:
        return f"Staff to choose where {march.force} retreats"
    if march.state == Movement.State.PENDING:
        return f"Staff to let {march.force} go to {march.destination}"
    if march.recall_asked_at:
        return f"Staff to recall {march.force}"
    return f"{march.force} to reach {march.destination}"
