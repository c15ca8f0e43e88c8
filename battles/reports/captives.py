"""Who a finished topic left captive. Terms and duels draw no tally, so this reads the journal."""

from django.db.models import Q, QuerySet, Sum

from battles.models import Topic
from battles.posts.blocks import Line, Section
from ledgers.access import of_a_visible_ledger
from ledgers.models import Character, Entry, Imprint, Posting, Resource, Toll
from ledgers.selectors.forces import listed_characters
from warroom.accounts.viewer import Viewer
from warroom.core.words import counted, listed


def captives_of(topic: Topic) -> list[Section]:
    """Only of ledgers that anyone may read, whoever asks, since a post is for passing on."""
    if topic.state != Topic.State.FINISHED:
        return []
    postings = Posting.objects.filter(topic_id=topic.pk, undone_by=None)
    taken = [*_men(postings), *_characters(postings)]
    return [[Line(f"Taken captive: {listed(taken)}.")]] if taken else []


def _men(postings: QuerySet[Posting]) -> list[str]:
    entries = Entry.objects.filter(
        of_a_visible_ledger(Viewer()),
        posting__in=postings,
        toll=Toll.CAPTURED,
    )
    # Asked for men outright, SQLite would search by that, and so read every battle's losses.
    entries = entries.exclude(~Q(resource=Resource.MEN))
    by_house = entries.values_list("house__name").annotate(men=-Sum("change"))
    return [
        f"{counted(men, 'man', 'men')} of {house}"
        for house, men in by_house.order_by("-men", "house__name")
        if men
    ]


def _characters(postings: QuerySet[Posting]) -> list[Character]:
    changes = Imprint.objects.filter(posting__in=postings, model="character").order_by("id")
    left_as = {it.row_id: it.after["state"] for it in changes if "state" in it.after}
    ids = [pk for pk, state in left_as.items() if state == Character.State.CAPTIVE]
    return list(listed_characters(Viewer()).filter(pk__in=ids))
