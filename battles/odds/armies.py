"""One side of a sandbox battle, typed in or copied from a House."""

from collections.abc import Sequence
from typing import Any

from django import forms

from battles.odds.limits import A_SIDE, past_limit
from battles.odds.own_bonuses import good_key
from battles.rules.orders import MAX_MORALE
from battles.rules.sides import Side
from battles.rules.tally import MAX_MEN, BattleKind, Commander, Contingent, Dragon, Host, Modifier
from battles.rules.variants import VARIANTS
from ledgers.access import visible_ledgers
from ledgers.models import Dragon as LedgerDragon
from ledgers.models import House
from ledgers.selectors.houses import house_table
from ledgers.selectors.ledgers import ledgers_of
from ledgers.sheets.lists import PastedList, Troops, read_list, totals
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.core.rulings import Rulings
from warroom.web.fields import Name, Number, Pick

_SIZES = LedgerDragon.Size.values
_LISTED = ("men", "ships", "scorpions")


def _count(what: str, label: str = "") -> Number:
    return Number(
        label=label or what.title(),
        min_value=0,
        max_value=A_SIDE[what],
        required=False,
        error_messages={"max_value": past_limit(what)},
    )


def _rating(label: str) -> forms.TypedChoiceField:
    choices = [(rating, rating) for rating in range(1, 6)]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, initial=3)


class ArmyForm(forms.Form):
    house = Pick(
        House.objects.order_by("key"),
        label="Copy a House",
        to_field_name="slug",
        required=False,
        empty_label="None: use what is typed",
    )
    name = Name(required=False)
    troops = PastedList(help_text="Such as 4,500 Stark, one a line. Its sum replaces the numbers.")
    men = _count("men")
    strength = _rating("Strength")
    ships = _count("ships")
    sea = _rating("Sea")
    commanders = _count("commanders")
    scorpions = _count("scorpions")
    large = _count("dragons", "Large dragons")
    teenage = _count("dragons", "Teenage dragons")
    infant = _count("dragons", "Infant dragons")
    modifier = Number(label="Other bonus", min_value=-1_000, max_value=1_000, required=False)
    retreat_at = Number(label="Retreat at", min_value=0, max_value=MAX_MEN, required=False)
    morale = Number(label="Morale, if shaken", min_value=1, max_value=MAX_MORALE, required=False)
    retreat_at_morale = Number(
        label="Retreat at morale", min_value=0, max_value=MAX_MORALE, required=False
    )
    crown = forms.BooleanField(label="The King or the Hand commands too", required=False)
    royal = forms.BooleanField(label="Fights for the King", required=False)
    native = forms.BooleanField(label="Native to the region", required=False)

    def __init__(self, query: dict[str, str], side: Side, goods: Sequence[str] = ()) -> None:
        """`goods` are those that a bonus counts."""
        super().__init__(dict(query), prefix=side, label_suffix="")
        self.side, self._goods = side, goods
        for good in goods:
            self.fields[good_key(good)] = Number(
                label=good.replace("-", " ").capitalize(),
                min_value=0,
                max_value=MAX_MEN,
                required=False,
            )
        if query.get("kind") == "archery":
            self.fields["retreat_at"].label = "Break off at"
            self.fields["retreat_at_morale"].label = "Break off at morale"
        # Only public ledgers, whoever asks, since the numbers go into a link.
        self.fields["house"].queryset = visible_ledgers(Viewer())  # type: ignore[attr-defined]
        typed: dict[str, object] = dict(query)
        for name, field in self.fields.items():
            typed.setdefault(self.add_prefix(name), field.initial)
            field.widget.is_expected = True  # nearly every field is optional, so none says so
        self.data = typed | {self.add_prefix(it): to for it, to in self._copied().items()}
        self.listed = self._listed()
        sums = totals(self.listed)
        self.data = {**self.data, **{self.add_prefix(it): sums[it] for it in _LISTED if it in sums}}

    def _listed(self) -> list[Troops]:
        try:
            return read_list(self["troops"].data or "")
        except Refusal:
            return []  # told at the field, when the form is cleaned

    def clean_troops(self) -> str:
        for line in self.listed:
            if line.resource not in _LISTED:
                raise forms.ValidationError(f"{line}: list only men, ships and scorpions here.")
        return str(self.cleaned_data["troops"])

    def _copied(self) -> dict[str, object]:
        """The House becomes plain numbers, so that a link stays true when its ledger moves."""
        try:
            picked = self.fields["house"].clean(self["house"].data)
        except forms.ValidationError:
            return {}  # told at the field, when the form is cleaned
        if picked is None:
            return {}
        house = house_table(Viewer()).filter(pk=picked.pk)
        sizes = list(picked.dragons.filter(state="fit").values_list("size", flat=True))
        held = ledgers_of([picked])[0]["inventory"] if self._goods else {}
        return {
            "house": "",
            **{good_key(good): held.get(good) or "" for good in self._goods},
            **house.values("name", "men", "ships", "strength", "sea", "scorpions").get(),  # type: ignore[misc]
            **{size: sizes.count(size) or "" for size in _SIZES},
        }

    def goods(self) -> list[forms.BoundField]:
        return [self[good_key(good)] for good in self._goods]

    def has_extras(self) -> bool:
        """Whether any field that the page folds away is in use."""
        folded = ("modifier", "retreat_at", "infant", "crown", "royal", "native")
        return any(self[name].data for name in (*folded, "morale", "retreat_at_morale"))

    def host(self, kind: BattleKind, rulings: Rulings) -> Host | None:
        """For a valid form. None, with an error at its field, if this side could not fight."""
        data: dict[str, Any] = {name: value or 0 for name, value in self.cleaned_data.items()}
        name, at_sea = data["name"] or self.side.title(), kind == "naval"
        force = Contingent(
            house=name,
            men=data["ships"] * rulings.men_per_ship if at_sea else data["men"],
            ships=data["ships"] if at_sea else 0,
            strength=data["strength"],
            sea=data["sea"],
            native=bool(data["native"]),
        )
        commanders = [
            Commander(name=f"{name}'s commander {it + 1}") for it in range(data["commanders"])
        ]
        if data["crown"]:
            commanders.append(Commander(name=f"{name}'s King or Hand", title="king"))
        host = Host(
            forces=(force,),
            commanders=tuple(commanders),
            dragons=tuple(
                Dragon.model_validate({"name": f"{size} dragon {it + 1}", "size": size})
                for size in _SIZES
                for it in range(data[size])
            ),
            scorpions=data["scorpions"],
            royal=bool(data["royal"]),
            modifiers=(Modifier(name="Other", amount=data["modifier"]),),
            goods={good: held for good in self._goods if (held := data[good_key(good)])},
        )
        variant = VARIANTS[kind]
        if not host.men or not sum(variant.line_up(host, rulings).values()):
            self.add_error(
                "ships" if at_sea else "men", f"This side has no {variant.troops} to fight with."
            )
        if len(host.dragons) > A_SIDE["dragons"]:
            self.add_error("large", past_limit("dragons"))
        if len(host.commanders) > A_SIDE["commanders"]:
            self.add_error("commanders", past_limit("commanders"))
        if rulings.battle_system == "morale" and data["morale"] > rulings.morale_start:
            self.add_error(
                "morale", f"A side starts with {rulings.morale_start:,}, and gains none."
            )
        return None if self.errors else host
