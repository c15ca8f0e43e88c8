"""A battle as one viewer sees it, ready for a page."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from battles import access
from battles.models import Command, Confirmation, Dispute, Engagement, Party, TallyVersion, Turn
from battles.rules.dragons import flying
from battles.rules.records import Bonus
from battles.rules.roster import RosterLine
from battles.rules.sides import SIDES, Side
from battles.rules.tally import Dragon, Host
from battles.rules.variants import VARIANTS
from battles.selectors.house_rules import changed_settings
from battles.selectors.morale import morale_chart
from battles.selectors.topics import entries_posted
from battles.selectors.waiting import awaited_consents
from ledgers.models import Dragon as LedgerDragon
from ledgers.models import Entry, House
from warroom.accounts.viewer import Viewer
from warroom.core.charts import Chart, Series, line_chart
from warroom.world.selectors import Setting


@dataclass(frozen=True)
class HouseLine:
    name: str
    house: House
    at_start: int
    standing: int
    men: int
    forces: list[RosterLine]


@dataclass(frozen=True)
class SideBoard:
    party: Party
    host: Host
    leader: House
    houses: list[HouseLine]
    at_start: int
    standing: int
    bonuses: tuple[Bonus, ...]
    dragons: list[tuple[Dragon, bool]]  # and whether it still flies
    confirmation: Confirmation | None
    is_captain: bool
    may_dispute: bool

    @property
    def side(self) -> Side:
        return self.party.on

    @property
    def bonus_total(self) -> int:
        return sum(bonus.amount for bonus in self.bonuses)


class Board:
    def __init__(self, battle: Engagement, viewer: Viewer) -> None:
        self.battle, self.topic, self.viewer = battle, battle.topic, viewer
        self.tally_version = battle.tally_version
        self.tally, self.state = self.tally_version.tally, battle.state
        self.rules = battle.rules
        self.opening = battle.opening(self.tally, self.tally_version.first_turn)
        self.variant = VARIANTS[self.tally.kind]
        self.figures = self.rules.figures(self.tally, self.opening)
        self.unit, self.fodder = self.figures.get("unit"), self.figures.get("fodder")

    @cached_property
    def phases(self) -> list[TallyVersion]:
        """The tally that each phase was fought under, ending with the present one."""
        now = self.tally_version
        drawn = self._tally_versions.values() if now.first_turn > 1 else ()
        return [*(it for it in drawn if it.end_state_data and it != now), now]

    @cached_property
    def houses(self) -> dict[int, House]:
        rosters = [side for drawn in self.phases for side in drawn.roster.sides.values()]
        return House.objects.in_bulk({line.house_id for it in rosters for line in it.forces})

    @property
    def victor(self) -> str:
        """A side, or neither. Terms and single combat decide a battle that was never fought."""
        if self.battle.stage == Engagement.Stage.VOID:
            return ""
        if self.state.ending:
            return self.state.ending.result
        return "" if self.topic.nature.outlasts_its_fights else self.topic.result

    @cached_property
    def sides(self) -> list[SideBoard]:
        confirmations = {it.side: it for it in self.tally_version.confirmations.all()}
        captained = access.sides_captained(self.viewer, self.topic)
        held = access.sides_held(self.viewer.member, self.topic)
        boards = []
        for side in SIDES:
            host, lines = self.tally.host(side), self._house_lines(side)
            leader = self.variant.leading_house(host).house
            in_the_air = flying(self.tally, self.state, side)
            boards.append(
                SideBoard(
                    party=self.topic.party(side),
                    host=host,
                    leader=next(line.house for line in lines if line.name == leader),
                    houses=lines,
                    at_start=self.opening.standing[side],
                    standing=self.state.standing[side],
                    bonuses=self.rules.bonuses(self.tally, self.opening, side),
                    dragons=[(it, at in in_the_air) for at, it in enumerate(host.dragons)],
                    confirmation=confirmations.get(side),
                    is_captain=side in captained,
                    may_dispute=self.viewer.is_staff or side in held,
                )
            )
        return boards

    def _house_lines(self, side: Side) -> list[HouseLine]:
        lines = []
        for contingent in self.tally.host(side).forces:
            name = contingent.house
            forces = [
                it for it in self.tally_version.roster.sides[side].forces if it.fights_under == name
            ]
            lines.append(
                HouseLine(
                    name=name,
                    house=self.houses[next(it.house_id for it in forces if it.house == name)],
                    at_start=self.opening.hosts[side].troops[name],
                    standing=self.state.hosts[side].troops[name],
                    men=contingent.men,
                    forces=forces,
                )
            )
        return lines

    @cached_property
    def names(self) -> dict[Side, str]:
        return self.tally_version.names

    @cached_property
    def turns(self) -> list[Turn]:
        turns = list(self.battle.turns.all())
        for turn in turns:
            turn.tally_version = self._tally_versions[turn.tally_version_id]
        return turns

    @cached_property
    def _tally_versions(self) -> dict[int, TallyVersion]:
        return self.battle.tallies.in_bulk()

    @cached_property
    def changes(self) -> dict[int, str]:
        """How the battle changed shape, by the turn that followed."""
        found: defaultdict[int, list[str]] = defaultdict(list)
        for drawn in self._tally_versions.values():
            if drawn.change:
                found[drawn.first_turn].append(drawn.change)
        return {turn: "; ".join(changes) for turn, changes in found.items()}

    @cached_property
    def is_editable(self) -> bool:
        return self.battle.is_open and not self.battle.tally_is_fixed and not self.state.ending

    @property
    def is_between_turns(self) -> bool:
        return self.battle.is_open and not self.state.ending and not self.battle.opening_roll

    @property
    def may_volunteer(self) -> bool:
        """Whether the viewer has a character who could choose to lead the archers."""
        if not self.battle.nature.is_skirmish or self.viewer.member is None:
            return False
        idle = self.viewer.member.characters.filter(state="free", claim=None)
        return idle.filter(force__in=self.battle.forces.all()).exists()

    @cached_property
    def house_rules(self) -> list[Setting]:
        return changed_settings(self.rules, self.tally.rulings)

    @cached_property
    def disputes(self) -> list[Dispute]:
        return list(self.tally_version.disputes.filter(is_open=True))

    @cached_property
    def own_consents(self) -> list[Command]:
        return [it for it in awaited_consents(self.battle) if access.may_consent(self.viewer, it)]

    @cached_property
    def chart(self) -> Chart:
        """A change of shape is a step in the lines, under a numbered mark."""
        points: list[tuple[int, dict[Side, int]]] = []
        for turn in self.turns:
            if turn.number == turn.tally_version.first_turn:
                points.append(
                    (turn.number - 1, self.rules.start(turn.tally_version.tally).standing)
                )
            points.append((turn.number, turn.record_data["standing"]))
        if self.tally_version.first_turn == self.battle.next_turn:
            points.append((self.tally_version.first_turn - 1, self.opening.standing))
        series = [
            Series(self.names[side], side, [(x, y[side]) for x, y in points]) for side in SIDES
        ]
        marks = [
            (turn - 1, f"After turn {turn - 1}: {change}")
            for turn, change in self.changes.items()
            if turn > 1
        ]
        return line_chart(f"{self.variant.troops.title()} standing", "Turn", series, marks)

    @cached_property
    def morale_chart(self) -> Chart | None:
        if not self.rules.has_morale:
            return None
        at_start = dict.fromkeys(SIDES, self.tally.rulings.morale_start)
        return morale_chart(
            self.names, [at_start, *(it.record_data["morale"] for it in self.turns)]
        )

    @cached_property
    def downed_dragons(self) -> list[LedgerDragon]:
        """Those whose fate staff have still to record."""
        ids = [pk for it in self.tally_version.roster.sides.values() for pk in it.dragon_ids]
        return list(LedgerDragon.objects.filter(pk__in=ids, awaits_fate=True))

    @cached_property
    def entries(self) -> list[Entry]:
        is_one_of_many = self.topic.nature.outlasts_its_fights
        return entries_posted(self.viewer, self.topic, self.battle if is_one_of_many else None)
