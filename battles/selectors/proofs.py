"""Gathering an engagement's proof, and the site's dice as a whole."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from battles.models import Engagement, Order, Topic, Turn
from battles.proofs.format import FORMAT
from battles.rules.records import TurnRecord
from battles.rules.systems import GUIDE
from ledgers.models import Entry, Posting, Toll
from warroom.core.errors import Refusal

COUNTED_TURNS = 2_000


def postings_of(engagement: Engagement) -> QuerySet[Posting]:
    """Its earlier phases' losses, its settlement and its corrections, unless they were undone."""
    own = Posting.objects.filter(engagement_id=engagement.pk, source__startswith="engagement:")
    return own.filter(undone_by=None)


def posted_losses(engagement: Engagement) -> QuerySet[Entry]:
    posted = Entry.objects.filter(posting__in=postings_of(engagement))
    return posted.filter(toll=Toll.DEAD, resource__in=["men", "ships"])


def gather_proof(engagement: Engagement) -> dict[str, Any]:
    """The losses posted are read from the journal, not from the battle's own record."""
    tally_versions = engagement.phases_fought or engagement.tallies.order_by("-version")[:1]
    ending = engagement.state_data and engagement.state_data["ending"]
    # Left out where they say nothing, so that the first release's checker takes the proof.
    newer: dict[str, Any] = (
        {} if engagement.record_data is None else {"record": engagement.record_data}
    )
    if engagement.rules_system != GUIDE.name:
        newer["rules_system"] = engagement.rules_system
    return {
        "format": FORMAT,
        **newer,
        **engagement.beacon_in_proof,
        "rules_version": engagement.rules_version,
        "topic": engagement.topic_id,
        "title": str(engagement),
        "engagement": engagement.number,
        "revision": engagement.revision,
        "kind": engagement.kind,
        "rulings": engagement.settings,
        "typed_dice": engagement.typed_dice,
        "commitment": engagement.commitment,
        "secret": engagement.secret,
        "phrases": [engagement.attacker_phrase, engagement.defender_phrase],
        "retired_secrets": engagement.retired_secrets,
        "phases": [
            {"first_turn": it.first_turn, "tally": it.tally_data, "roster": it.roster_data}
            for it in tally_versions
        ],
        "orders": [_revealed(order) for order in engagement.orders.all()],
        "turns": [
            it.record.summary() | {"record": it.record_data} for it in engagement.turns.all()
        ],
        "ending": ending,
        "fates": engagement.fates_data,
        "contest": engagement.contest_data,
        "called_by": engagement.called_by or None,
        "wall": engagement.wall_data,
        "blow": engagement.blow_data,
        "posted": list(posted_losses(engagement).values("force_id", "resource", "change")),
    }


def _revealed(order: Order) -> dict[str, object]:
    at_morale = ["retreat_at_morale"] * (order.retreat_at_morale is not None)
    names = ("side", "from_turn", "retreat_at", *at_morale, "salt", "commitment")
    return {name: getattr(order, name) for name in names}


def proven_engagement(topic: Topic, number: int | None) -> Engagement:
    """The one numbered, or else the last to be settled."""
    settled = topic.engagements.filter(stage=Engagement.Stage.SETTLED).order_by("settled_at")
    chosen = settled if number is None else settled.filter(number=number)
    engagement = chosen.defer("proof_data").last()
    if engagement is None:
        raise Refusal(
            "not_settled", "There is no proof until an engagement is settled.", status=404
        )
    return engagement


@dataclass(frozen=True)
class Fairness:
    """How one size of die has fallen."""

    counts: list[int]  # by face, from 1

    @property
    def faces(self) -> int:
        return len(self.counts)

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def expected(self) -> float:
        return self.total / self.faces

    @property
    def bars(self) -> list[tuple[int, int, int]]:
        """Each face, its count, and that as a percentage of the scale."""
        return [
            (face, count, round(100 * count / self._scale))
            for face, count in enumerate(self.counts, 1)
        ]

    @property
    def fair_mark(self) -> int:
        return round(100 * self.expected / self._scale)

    @property
    def _scale(self) -> float:
        return max(*self.counts, self.expected) * 1.05

    @property
    def as_uneven_in_100(self) -> int | None:
        """How often a fair die would stray this far. None with too few dice for the test."""
        if self.expected < 5:
            return None
        chi_square = sum((count - self.expected) ** 2 for count in self.counts) / self.expected
        # Wilson and Hilferty: the cube root of a chi-square is close to normal.
        spread = 2 / (9 * (self.faces - 1))
        z = ((chi_square / (self.faces - 1)) ** (1 / 3) - (1 - spread)) / math.sqrt(spread)
        return round(50 * math.erfc(z / math.sqrt(2)))


def fairness() -> list[Fairness]:
    """Of the latest turns whose dice the site rolled."""
    turns = Turn.objects.filter(
        engagement__typed_dice=False, engagement__topic__is_hidden=False
    ).order_by("-id")[:COUNTED_TURNS]
    seen: dict[int, Counter[int]] = {}
    for faces, record in turns.values_list("engagement__settings__die_faces", "record_data"):
        seen.setdefault(faces, Counter()).update(TurnRecord.model_validate(record).dice)
    return [Fairness([seen[faces][face] for face in range(1, faces + 1)]) for faces in sorted(seen)]
