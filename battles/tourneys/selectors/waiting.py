from django.db.models import Q, QuerySet

from battles.tourneys.models import Duel
from ledgers.access import played_by
from warroom.accounts.models import Member


def duels_waiting_for(member: Member) -> QuerySet[Duel]:
    """To be answered, or to have their next round rolled."""
    own = played_by(member)
    to_roll = Q(state=Duel.State.FIGHTING, challenger__in=own)
    duels = Duel.objects.filter(Q(opponent__in=own) | to_roll, state__in=Duel.OPEN)
    return duels.select_related("challenger", "opponent").order_by("id")
