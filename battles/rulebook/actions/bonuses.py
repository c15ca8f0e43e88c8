"""Writing the forum's own bonuses."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.urls import reverse

from battles.rulebook.actions.base import RulesChange
from ledgers.selectors.grounds import grounds_in_use
from warroom.core.errors import Refusal
from warroom.core.numbers import MAX_NUMBER
from warroom.core.own_bonuses import KINDS, MAX_BONUSES, MAX_POINTS, OwnBonus, Per, When
from warroom.web.fields import Line, Name, Number
from warroom.web.suggestions import Suggesting

_OUTNUMBERED = {"": None, "yes": True, "no": False}


def _choice(label: str, choices: dict[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices.items(), required=False)


def _optional_number(label: str, most: int) -> Number:
    return Number(label=label, min_value=1, max_value=most, required=False)


def _key_field() -> Line:
    help_text = "Its `key` in `GET rules/`, which changes whenever the bonus does."
    return Line(help_text=help_text, max_length=64, widget=forms.HiddenInput)


class BonusChange(RulesChange):
    def named(self, key: str) -> OwnBonus | None:
        return next((it for it in self.before.bonuses if it.key == key), None)

    def position_of(self, key: str) -> int:
        if bonus := self.named(key):
            return self.before.bonuses.index(bonus)
        raise Refusal.stale("That bonus has been changed or removed since you saw it.")

    def chosen(self) -> OwnBonus | None:
        """The one that the form names, if it is still in force."""
        return self.named(self["bonus"].value()) if "bonus" in self.fields else None

    def chosen_in_words(self) -> str:
        bonus = self.chosen()
        return f"{bonus.name}: {bonus.sentence(self.realm.goods)}" if bonus else ""

    def is_gone(self) -> bool:
        return "bonus" in self.fields and not self.chosen()

    def back_url(self) -> str:
        return reverse("own-bonuses")


class BonusForm(BonusChange):
    template = "rulebook/bonus.html"
    button = "Save the bonus"
    saved = "The bonus is saved. It counts in topics that are opened from now on."

    name = Name(label="Name", max_length=80, help_text="As a tally shows it: Knights, High ground.")
    points = Number(label="Points", min_value=-MAX_POINTS, max_value=MAX_POINTS)
    side = _choice(
        "Side", {"": "either side", "attacker": "the attacker", "defender": "the defender"}
    )
    kind = _choice("Kind of battle", {"": "in any battle", **KINDS})
    ground = Name(label="Ground", max_length=80, required=False, widget=Suggesting(grounds_in_use))
    house = Line(label="Leading House", max_length=80, required=False, widget=forms.Select)
    outnumbered = _choice(
        "Outnumbered",
        {"": "whatever the numbers", "yes": "when outnumbered", "no": "unless outnumbered"},
    )
    until_turn = _optional_number("Turns that it lasts", 2_000)
    count = _optional_number("How many of the good", MAX_NUMBER)
    good = Line(label="Good", max_length=80, required=False, widget=forms.Select)
    at_most = _optional_number("Most times that it counts", 1_000)

    def prepare(self) -> None:
        blanks = {"points": "+4", "ground": "any", "until_turn": "all", "at_most": "any"}
        for name, text in blanks.items():
            self.fields[name].widget.attrs["placeholder"] = text
        # Read as the form is drawn, by when it is known which bonus it names.
        self.fields["house"].widget.choices = self._houses
        self.fields["good"].widget.choices = self._goods

    def conditions(self) -> list[forms.BoundField]:
        return [self[name] for name in ("points", *When.model_fields)]

    def counting(self) -> list[forms.BoundField]:
        return [self[name] for name in Per.model_fields]

    def _houses(self) -> list[tuple[str, str]]:
        names = dict.fromkeys(filter(None, [*self.realm.houses.values(), self._kept("house")]))
        return [("", "any House"), *((it, it) for it in names)]

    def _goods(self) -> list[tuple[str, str]]:
        kept = {it: it for it in [self._kept("good")] if it}
        return [("", "no good"), *(kept | self.realm.goods).items()]

    def _kept(self, name: str) -> str | None:
        """A bonus from a file may name what the realm lacks, and can still be edited."""
        bonus = self.chosen()
        return _as_fields(bonus).get(name) if bonus else None

    def written(self, data: dict[str, Any]) -> OwnBonus:
        if not data["points"]:
            raise Refusal("no_change", "A bonus of 0 changes nothing.", field="points")
        house = data["house"] and (self.realm.name_of_house(data["house"]) or data["house"])
        if house not in dict(self._houses()):
            raise Refusal("no_such_house", f"There is no House called {house}.", field="house")
        when = When(
            side=data["side"] or None,
            kind=data["kind"] or None,
            ground=data["ground"] or None,
            house=house or None,
            outnumbered=_OUTNUMBERED[data["outnumbered"]],
            until_turn=data["until_turn"],
        )
        bonus = OwnBonus(name=data["name"], points=data["points"], when=when, per=self._per(data))
        if bonus in self.before.bonuses and bonus != self.chosen():
            raise Refusal("name_taken", "This very bonus is already in force.", field="name")
        return bonus

    def _per(self, data: dict[str, Any]) -> Per | None:
        if not (data["good"] or data["count"] or data["at_most"]):
            return None
        good = self.realm.slug_of_good(data["good"]) or data["good"]
        if not good or good not in dict(self._goods()):
            message = f"Choose the good to count: {', '.join(self.realm.goods.values())}."
            raise Refusal("no_such_good", message, field="good")
        if not data["count"]:
            raise Refusal("invalid", "Say how many of the good earn the points.", field="count")
        return Per(good=good, count=data["count"], at_most=data["at_most"])


def _as_fields(bonus: OwnBonus) -> dict[str, Any]:
    outnumbered = next(text for text, it in _OUTNUMBERED.items() if it is bonus.when.outnumbered)
    return {
        "name": bonus.name,
        "points": f"{bonus.points:+}",
        **dict(bonus.when),
        **dict(bonus.per or {}),
        "outnumbered": outnumbered,
    }


class AddBonus(BonusForm):
    """It is added to a side's score in every turn in which all of it is true."""

    route = "rules/bonuses/new/"
    heading = "Write a bonus"

    def changes(self, data: dict[str, Any]) -> Mapping[str, object]:
        if len(self.before.bonuses) >= MAX_BONUSES:
            raise Refusal(
                "past_limit", f"A forum may have {MAX_BONUSES} bonuses. Remove one first."
            )
        return {"bonuses": (*self.before.bonuses, self.written(data))}


class EditBonus(BonusForm):
    """What you give here replaces the whole bonus. Topics that are open keep the old one."""

    route = "rules/bonuses/edit/"
    heading = "Edit a bonus"

    bonus = _key_field()

    def prepare(self) -> None:
        super().prepare()
        if bonus := self.named(self.initial.get("bonus", "")):
            self.initial |= _as_fields(bonus)

    def changes(self, data: dict[str, Any]) -> Mapping[str, object]:
        bonuses, position = list(self.before.bonuses), self.position_of(data["bonus"])
        bonuses[position] = self.written(data)
        return {"bonuses": bonuses}


class RemoveBonus(BonusChange):
    """Topics that are open keep it."""

    route = "rules/bonuses/remove/"
    heading = "Remove a bonus"
    button = "Remove the bonus"
    template = "rulebook/remove_bonus.html"
    saved = "The bonus is removed."

    bonus = _key_field()

    def changes(self, data: dict[str, Any]) -> Mapping[str, object]:
        bonuses = list(self.before.bonuses)
        del bonuses[self.position_of(data["bonus"])]
        return {"bonuses": bonuses}
