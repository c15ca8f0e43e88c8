from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from battles.models import Command, Dispute, Engagement
from battles.options.topics import editing, sequels, voiding
from battles.rules.sides import Side, enemy_of
from battles.selectors.allies import Ally, allies_ordered_by
from battles.selectors.boards import Board, SideBoard
from battles.selectors.pace import Pace
from battles.selectors.waiting import late_rolls, own_commanders
from battles.services.engagements import require_no_duel, require_not_paused
from ledgers.access import plays
from warroom.core.options import Option, why_not


@dataclass(frozen=True)
class SideOptions:
    board: SideBoard
    confirming: Option | None
    commanders: list[tuple[Command, list[Option]]]  # whom confirming commits, and the ways out
    tally: list[Option]
    orders: list[Option]


class BattleOptions:
    """For the board's viewer, in a battle that is open or over."""

    def __init__(self, board: Board) -> None:
        self.board, self.battle, self.topic = board, board.battle, board.topic
        self.is_staff = board.viewer.is_staff
        self._option = partial(Option, args=(self.topic.pk, self.battle.number))

    def __iter__(self) -> Iterator[Option]:
        for _, answers in (*self.disputes(), *self.consents()):
            yield from answers
        yield from self.next()
        for side in self.sides:
            yield from (option for _, ways_out in side.commanders for option in ways_out)
            yield from filter(None, (side.confirming, *side.tally, *side.orders))
        yield from self.staff()

    def disputes(self) -> list[tuple[Dispute, list[Option]]]:
        answer = partial(Option, "Rule that it stands", "answer-dispute")
        disputes = self.board.disputes if self.battle.is_open else []
        return [(it, [answer((it.pk,))] if self.is_staff else []) for it in disputes]

    def consents(self) -> list[tuple[Command, list[Option]]]:
        """Those that no confirm form on the page answers for."""
        covered = [command for side in self.sides for command, _ in side.commanders]
        commands = self.board.own_consents if self.battle.is_open else []
        return [(it, [_consent(it), *self._ways_out(it)]) for it in commands if it not in covered]

    def next(self) -> list[Option]:
        """What takes the battle on."""
        stage = self.battle.stage
        if stage == Engagement.Stage.TALLY and self.board.may_volunteer:
            return [self._option("Lead the archers in person", "take-command")]
        if stage == Engagement.Stage.COINS and self.is_staff:
            return [self._option("Type in the flips", "type-coins", is_main=True)]
        return [*self._dice()] if stage == Engagement.Stage.FIGHTING else []

    @cached_property
    def sides(self) -> list[SideOptions]:
        return [self._for_side(it) for it in self.board.sides]

    def staff(self) -> list[Option]:
        if not self.is_staff:
            return []
        return [*self._while_open()] if self.battle.is_open else [*self._afterwards()]

    @cached_property
    def pace(self) -> Pace:
        return Pace(self.battle)

    def _for_side(self, side: SideBoard) -> SideOptions:
        confirming, member = self._confirming(side), self.board.viewer.member
        own = []
        if member and confirming and not confirming.why_not:
            own = own_commanders(member, self.battle, side.side)
        return SideOptions(
            board=side,
            confirming=confirming,
            commanders=[(it, [*self._ways_out(it)]) for it in own],
            tally=[*self._on_the_tally(side)],
            orders=[*self._orders(side)],
        )

    def _ways_out(self, command: Command) -> Iterator[Option]:
        yield replace(
            _consent(command), label="Stay out of it", data={"consents": "false"}, is_main=False
        )
        member = self.board.viewer.member
        if member and plays(member, command.character):
            yield Option("Answer for every battle", "answer-for-good", (command.character_id,))

    def _dice(self) -> Iterator[Option]:
        turn = self.battle.next_turn
        bar = self._duel_first or why_not(require_not_paused, self.topic)
        bar = bar or why_not(self.battle.require_beacon_answered)
        for side in self.board.sides:
            if side.is_captain:
                yield from self._own_dice(side.side, bar)
        if not self.is_staff:
            return
        option = partial(self._option, why_not=bar)
        if self.battle.typed_dice:
            yield option("Type in the dice", "type-turn", is_main=True)
        else:
            yield option("Play one turn", "play-turn", data={"turn": turn}, is_at_once=True)
            yield option("Play to the end", "play-turn", data={"to_the_end": "true"})

    def _own_dice(self, side: Side, bar: str) -> Iterator[Option]:
        pace, name = self.pace, self.board.names[side]
        data = {"side": side, "turn": self.battle.next_turn}
        move = partial(self._option, data=data, is_main=True, is_at_once=True)
        if side in pace.asked:
            yield move(f"{name} fights on", "fight-on")
        elif side == pace.to_roll and not pace.asked and not self.battle.typed_dice:
            yield move(f"Roll for {name}", "roll", why_not=bar)
        elif not self.is_staff and enemy_of(side) in self._late:
            yield move("Have it rolled", "have-it-rolled", why_not=bar)

    def _confirming(self, side: SideBoard) -> Option | None:
        if not side.is_captain or side.confirmation or not self.board.is_editable:
            return None
        label = f"Confirm for {self.board.names[side.side]}"
        data = {"side": side.side, "version": self.board.tally_version.version}
        confirm = self._option(label, "confirm-tally", data=data, is_main=True, is_at_once=True)
        for dispute in self.board.disputes:
            if dispute.side == side.side and dispute.actor != self.board.viewer.member:
                bar = f"Staff must answer {dispute} before this side can confirm."
                return replace(confirm, why_not=bar)
        return confirm

    def _on_the_tally(self, side: SideBoard) -> Iterator[Option]:
        if not self.board.is_editable:
            return
        if side.may_dispute:
            yield self._option("Dispute the tally", "dispute-tally", data={"side": side.side})
        for modifier in self.battle.modifiers.filter(side=side.side) if self.is_staff else ():
            yield Option(f"Remove {modifier}", "remove-modifier", (modifier.pk,))

    def _orders(self, side: SideBoard) -> Iterator[Option]:
        if not self._is_undecided:
            return
        if side.is_captain:
            yield from self._captains_orders(side)
        for ally in self._allies:
            if ally.side == side.side:
                label, data = f"Withdraw only {ally.house}'s men", {"house": ally.house.slug}
                yield self._option(label, "order-ally", data=data, why_not=self._mid_turn)

    def _captains_orders(self, side: SideBoard) -> Iterator[Option]:
        order = partial(self._option, data={"side": side.side})
        yield from self._who_rolls(side)
        yield order("Standing order", "standing-order", why_not=self._mid_turn)
        leave = partial(order, why_not=self._mid_turn or self._duel_first)
        yield leave("Break off" if self.battle.nature.is_skirmish else "Retreat", "retreat")
        if not self.battle.nature.is_skirmish:
            yield leave("Surrender", "surrender")

    def _who_rolls(self, side: SideBoard) -> Iterator[Option]:
        if self.battle.typed_dice or self._confirming(side):  # that form has the same choice
            return
        choose = partial(self._option, action="choose-who-rolls")
        if self.pace.site_rolls_for(side.side):
            back = {"side": side.side, "rolls_for_me": "false"}
            yield choose("Take the dice back", data=back, is_at_once=True)
            yield choose("Change the pause", data={"side": side.side})
        else:
            yield choose("Roll for me", data={"side": side.side, "rolls_for_me": "true"})

    def _while_open(self) -> Iterator[Option]:
        option, has_rolled = self._option, self.battle.has_rolled
        # Until then, staff simply draw the sides up again.
        is_lineup_fixed = has_rolled or self.topic.is_siege
        yield editing(self.topic)
        if has_rolled:
            yield option("Correct it", "correct", is_dangerous=True)
        # Champions may have bled before the battle's first die.
        has_begun = has_rolled or (not self.topic.is_siege and self.topic.has_begun)
        if has_begun:
            yield voiding(self.topic)
        if self.board.is_editable:
            yield option("Add a modifier", "add-modifier")
            if is_lineup_fixed:
                yield option("Add a commander", "take-command")
            else:
                yield option("Change the line-up", "change-lineup")
                if not has_begun:
                    yield Option("Call it off", "call-off", (self.topic.pk,), is_dangerous=True)
        if is_lineup_fixed and self._is_undecided and not self.battle.nature.is_skirmish:
            reshape = partial(option, why_not=self._mid_turn or self._duel_first)
            yield reshape("Reinforcements", "reinforce")
            yield reshape("An ally withdraws", "withdraw-forces")
            yield reshape("A House turns its cloak", "turn-cloak")

    def _afterwards(self) -> Iterator[Option]:
        yield from sequels(self.board.viewer, self.topic)
        if self.battle.stage == Engagement.Stage.SETTLED and self.battle.has_rolled:
            yield self._option("Correct it", "correct", is_dangerous=True)
        yield voiding(self.topic)

    @property
    def _is_undecided(self) -> bool:
        return self.battle.is_open and not self.board.state.ending

    @property
    def _mid_turn(self) -> str:
        return "" if self.board.is_between_turns else "This must wait until the turn ends."

    @cached_property
    def _late(self) -> list[Side | None]:
        return [step.rolls_for for step in late_rolls(self.topic)]

    @cached_property
    def _allies(self) -> list[Ally]:
        return allies_ordered_by(self.board.viewer, self.battle)

    @cached_property
    def _duel_first(self) -> str:
        return why_not(require_no_duel, self.topic)


def _consent(command: Command) -> Option:
    return Option(
        f"{command} commands",
        "answer-for-commander",
        (command.pk,),
        data={"consents": "true"},
        is_main=True,
        is_at_once=True,
    )
