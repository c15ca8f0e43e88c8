"""The contacts that a visitor may see, as news."""

from dataclasses import dataclass
from hashlib import sha256

from battles.selectors.contacts import Contact, contact_places
from warroom.accounts.viewer import Viewer
from warroom.core.words import listed, mid_sentence
from warroom.notices.models import Delivery, Webhook


@dataclass(frozen=True)
class Meeting:
    place: int
    houses: frozenset[int]
    text: str
    url: str
    is_hushed: bool  # some there are under secret orders, which may be a hidden battle

    @property
    def name(self) -> str:
        return " ".join(map(str, [self.place, *sorted(self.houses)]))

    @property
    def key(self) -> str:
        return sha256(self.name.encode()).hexdigest()[:40]

    @staticmethod
    def named_by(name: str) -> tuple[int, frozenset[int]]:
        place, *houses = map(int, name.split())
        return place, frozenset(houses)


def meetings() -> list[Meeting]:
    found = []
    for place in contact_places(Viewer()):
        hosts = Contact(place, list(place.forces.all()), []).hosts
        sides = listed(f"{house} ({strength})" for house, strength in hosts)
        text = f"{sides} stand face to face at {mid_sentence(place.name)}."
        houses = frozenset(house.pk for house, _ in hosts)
        is_hushed = any(it.claim and it.claim.is_secret for it in place.forces.all())
        found.append(Meeting(place.pk, houses, text, place.get_absolute_url(), is_hushed))
    return found


def pass_over_contacts(webhook: Webhook) -> None:
    """A contact has no date, so those from before they were turned on are marked as told."""
    kind, state = Delivery.Kind.CONTACTS, Delivery.State.DROPPED
    webhook.deliveries.filter(kind=kind).update(key="")
    Delivery.objects.bulk_create(
        Delivery(webhook=webhook, kind=kind, key=it.key, edition=it.name, state=state)
        for it in meetings()
    )
