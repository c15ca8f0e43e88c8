"""What a topic's forces have done since they left it, which limits a correction or a void."""

from django.db.models import Q

from battles.models import Participant, Topic
from ledgers.models import Cause, Force, Movement

_NEVER_LEFT = (Movement.State.REJECTED, Movement.State.WITHDRAWN)


def what_has_marched_or_fought(topic: Topic) -> dict[Force, str]:
    return _in_words({it.force: _fought(it) or _marched(it) for it in _released(topic)})


def what_has_moved_on(topic: Topic) -> dict[Force, str]:
    """Those, and the forces that have regrouped, boarded, landed or been put elsewhere."""
    found = {it.force: _regrouped(it) or _was_moved(it) for it in _released(topic)}
    return _in_words(found) | what_has_marched_or_fought(topic)


def last_movement(force: Force) -> Movement | None:
    return force.movements.exclude(state__in=_NEVER_LEFT).last()


def _released(topic: Topic) -> list[Participant]:
    return list(topic.participants.exclude(force__claim__topic_id=topic.pk))


def _in_words(found: dict[Force, str]) -> dict[Force, str]:
    return {force: f"{force} has since {did}" for force, did in found.items() if did}


def _fought(it: Participant) -> str:
    fights = it.force.participations.filter(joined_at__gt=it.joined_at).exclude(topic=it.topic)
    fight = fights.exclude(topic__state=Topic.State.VOID).first()
    return f"been in {fight.topic} (topic {fight.topic_id})" if fight else ""


def _marched(it: Participant) -> str:
    own = Q(force=it.force.aboard or it.force) | Q(split_from=it.force)
    marches = Movement.objects.filter(own, at__gt=it.joined_at, is_retreat=False)
    march = marches.exclude(state__in=_NEVER_LEFT).first()
    return f"been sent on {march} (movement {march.pk})" if march else ""


def _regrouped(it: Participant) -> str:
    later = it.force.entries.filter(posting__at__gt=it.joined_at, posting__cause=Cause.TRANSFER)
    entry = later.exclude(change=0).first()
    if entry is None:
        return ""
    did = "handed" if entry.change < 0 else "taken in"
    return f"{did} {abs(entry.change):,} {entry.resource} {entry.detail}"


def _was_moved(it: Participant) -> str:
    force, is_naval = it.force, it.topic.nature.is_at_sea
    if force.is_disbanded:
        return ""
    if force.aboard and not is_naval:
        return f"boarded {force.aboard}"
    if is_naval and not (force.is_fleet or force.aboard):
        return "gone ashore"
    last = last_movement(force.aboard or force)
    has_retreated = last and last.is_retreat and last.origin == it.topic.place
    places = (None, last.destination) if last and has_retreated else ()
    return "" if force.place in (it.topic.place, *places) else f"been put at {force.place}"
