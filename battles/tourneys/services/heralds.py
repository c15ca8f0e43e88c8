"""Telling those who take part in a tourney, and the staff log. Callers hold the lock."""

from battles.tourneys.models import Tourney
from ledgers.access import holds
from warroom.accounts.models import Member
from warroom.notices.services import notify
from warroom.world.services import record_staff_action


def tell_everyone(tourney: Tourney, actor: Member | None, news: str) -> None:
    """Each member has one notice of a tourney, which later news replaces."""
    characters = tourney.entrants.values("character")
    members = [*Member.objects.filter(characters__in=characters), tourney.actor]
    members += tourney.host.holders.all() if tourney.host else []
    url = tourney.get_absolute_url()
    notify(members, f"{tourney}: {news}", url, but=actor, key=tourney.notice_key)


def log_if_staff(tourney: Tourney, actor: Member | None, did: str, reason: str = "") -> None:
    """Unless they act as its host."""
    if actor and actor.is_staff and not (tourney.host and holds(actor, tourney.host)):
        url = tourney.get_absolute_url()
        record_staff_action(actor, f"{tourney}: {did}", reason=reason, url=url)
