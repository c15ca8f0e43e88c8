"""Who may see and do what in a duel or a tourney. A tourney is public, but for its masks."""

from django.db.models import Q, QuerySet

from battles.tourneys.models import Duel, Entrant, Tourney
from ledgers.access import holds, plays
from ledgers.models import Character
from ledgers.selectors.forces import listed_characters
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal


def visible_duels(viewer: Viewer) -> QuerySet[Duel]:
    """Until it is accepted, a challenge is as hidden as the two characters are."""
    duels = Duel.objects.select_related("challenger", "opponent")
    if viewer.is_staff:
        return duels
    seen = listed_characters(viewer).values("pk")
    is_seen = Q(bout_data__isnull=False) | Q(challenger__in=seen, opponent__in=seen)
    if viewer.member:
        is_seen |= Q(challenger__player=viewer.member) | Q(opponent__player=viewer.member)
    return duels.filter(is_seen)


def sees_under_mask(viewer: Viewer, character: Character) -> bool:
    return viewer.is_staff or (viewer.member is not None and plays(viewer.member, character))


def runs(member: Member | None, tourney: Tourney) -> bool:
    return member is not None and (member.is_staff or _hosts(member, tourney))


def may_withdraw(member: Member, entrant: Entrant) -> bool:
    """A host may turn someone away, but not once the draw shows whom they would meet."""
    if member.is_staff or (entrant.character and plays(member, entrant.character)):
        return True
    return entrant.tourney.state == Tourney.State.OPEN and _hosts(member, entrant.tourney)


def is_in(member: Member, duel: Duel) -> bool:
    return any(plays(member, it) for it in duel.pair)


def require_plays(actor: Member, character: Character, field: str = "") -> None:
    """Not even staff can stake a player's character."""
    if not plays(actor, character):
        message = f"Only {character}'s player can answer for them."
        raise Refusal("forbidden", message, field=field, status=403)


def require_runs(actor: Member, tourney: Tourney) -> None:
    if not runs(actor, tourney):
        raise Refusal.forbidden("Only a holder of the host, or staff, can do that.")


def require_may_withdraw(actor: Member, entrant: Entrant) -> None:
    if not may_withdraw(actor, entrant):
        raise Refusal.forbidden(f"Only {entrant}'s player, or staff, can withdraw them.")


def require_in_or_staff(actor: Member, duel: Duel) -> None:
    if not (actor.is_staff or is_in(actor, duel)):
        raise Refusal.forbidden("Only the two players, or staff, can do that.")


def _hosts(member: Member, tourney: Tourney) -> bool:
    return tourney.host is not None and holds(member, tourney.host)
