from dataclasses import asdict
from typing import Any

from django import forms

from battles.actions.base import ENGAGEMENT, BattleAction, TopicAction
from battles.actions.typed import Faces
from battles.dice.typed import read_flips
from battles.models import Engagement, Topic
from battles.models.topics import SIDE_CHOICES
from battles.rules.corrections import Correction
from battles.rules.sides import SIDES
from battles.rules.tally import MAX_SCORPIONS, Modifier
from battles.services import corrections, voiding
from ledgers.models import Force
from warroom.core.errors import Refusal
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Name, Number, Pick, Reason, Seen, offer
from warroom.web.receipts import digest_of

_DICE = ("clash_attacker", "clash_defender", "scorpion_attacker", "scorpion_defender")


def _rating(label: str) -> Number:
    return Number(label=label, min_value=1, max_value=5, required=False)


def _scorpions(label: str) -> Number:
    return Number(label=label, min_value=0, max_value=MAX_SCORPIONS, required=False)


class Correct(StaffAction[Engagement], BattleAction):
    """Fill in only what was wrong. You see the difference before anything is changed."""

    route = ENGAGEMENT + "correct/"
    heading = "Correct the battle"
    template = "battles/correct.html"

    revision = Seen()
    turn = Seen(help_text="The turn that is next.")
    from_turn = Number(
        label="From turn",
        min_value=1,
        required=False,
        help_text="For a battle that changed shape: it applies from the tally of this turn on.",
    )
    bonus_side = forms.ChoiceField(
        label="For", choices=[("", "Nobody"), *SIDE_CHOICES], required=False
    )
    bonus_name = Name(label="Name", required=False)
    bonus_amount = Number(
        label="Amount",
        min_value=-1000,
        max_value=1000,
        required=False,
        help_text="Below 0 cancels a bonus.",
    )
    force = Pick(Force.objects.all(), required=False)
    size = Number(label="Had this many men, or ships", min_value=0, required=False)
    attacker_rating = _rating("The attacker's Strength or Sea")
    defender_rating = _rating("The defender's Strength or Sea")
    attacker_scorpions = _scorpions("The attacker's scorpions")
    defender_scorpions = _scorpions("The defender's scorpions")
    homeland = _rating("The region's Homeland")
    royal = forms.ChoiceField(
        label="For the King",
        choices=[("", "As it was"), ("neither", "Neither"), *SIDE_CHOICES],
        required=False,
    )
    dice_turn = Number(label="In turn", min_value=1, required=False)
    clash_attacker = Faces(label="The attacker's dice", required=False)
    clash_defender = Faces(label="The defender's dice", required=False)
    scorpion_attacker = Faces(label="The attacker's scorpions' dice", required=False)
    scorpion_defender = Faces(label="The defender's scorpions' dice", required=False)
    commander = Name(label="A commander's coin", help_text="Their name.", required=False)
    flips = Faces(
        read_flips, label="Its flips", help_text="Like heads, tails, heads or HTH.", required=False
    )
    reason = Reason()
    commit = forms.CharField(
        required=False,
        max_length=64,
        help_text="Left out, it previews. To commit, send the preview's `key`.",
    )

    def prepare(self) -> None:
        super().prepare()
        self.initial["revision"] = self.subject.revision
        offer(self.fields["force"], Force.objects.filter(participations__topic=self.topic))
        for field in self.fields.values():
            field.widget.is_expected = True

    def perform(self, data: dict[str, Any]) -> Done:
        """The key ties a commit to the very input that was previewed."""
        sent, mending = data.pop("commit"), self._correction(data)
        key = digest_of(repr((mending, data["revision"], data["turn"])))
        seen = {name: data[name] for name in ("revision", "turn", "reason")}
        difference = corrections.correct(
            actor=self.actor, battle=self.subject, mending=mending, commit=sent == key, **seen
        )
        if sent == key:
            return self.done(f"Corrected. {difference.outcome_after}")
        return Done("Nothing is changed yet.", "", preview=asdict(difference) | {"key": key})

    def _correction(self, data: dict[str, Any]) -> Correction:
        for group in (
            ("bonus_side", "bonus_name", "bonus_amount"),
            ("force", "size"),
            ("commander", "flips"),
        ):
            missing = [name for name in group if data[name] in (None, "", [])]
            if 0 < len(missing) < len(group):
                raise Refusal(
                    "incomplete", "Fill this in too, or clear the rest.", field=missing[0]
                )
        bonus = data["bonus_side"] and Modifier(
            name=data["bonus_name"], amount=data["bonus_amount"], reason="a correction"
        )
        return Correction(
            from_turn=data["from_turn"] or 1,
            bonus=(data["bonus_side"], bonus) if bonus else None,
            sizes={data["force"].pk: data["size"]} if data["force"] else {},
            ratings={side: data[f"{side}_rating"] for side in SIDES},
            scorpions={side: data[f"{side}_scorpions"] for side in SIDES},
            homeland=data["homeland"],
            royal=data["royal"] or None,
            turn=data["dice_turn"] or 0,
            dice={name: data[name] for name in _DICE if data[name]},
            flips={data["commander"]: data["flips"]} if data["commander"] else {},
        )


class VoidTopic(StaffAction[Topic], TopicAction[Topic]):
    """Its losses, captives and deaths are given back. It stays listed, with its secrets."""

    route = "topics/<int:pk>/void/"
    model = Topic
    heading = "Void {subject}?"
    button = "Void it"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        voiding.void_topic(actor=self.actor, topic=self.topic, **data)
        return self.done("The topic is void.")
