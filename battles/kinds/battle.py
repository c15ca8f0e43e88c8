"""Battles that are fought in turns: in the field, at sea, and between archers."""

from collections.abc import Iterator
from typing import Any

from battles import access
from battles.dice.source import Dice
from battles.kinds.one_fight import OneFight
from battles.kinds.table import EngagementKind, register
from battles.models import Engagement
from battles.posts import fights
from battles.posts.blocks import Block, Line, Strong
from battles.proofs.replays import replay_battle
from battles.rules.sides import SIDES, Ending, enemy_of
from battles.selectors.boards import Board
from battles.selectors.stories import Story
from battles.services.losses import close_phase
from battles.services.tallies import redraw
from ledgers.models import Character, Force
from ledgers.services.characters import kill
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.words import counted


class FieldBattle(EngagementKind):
    name, label = "field", "The battle"
    replay = replay_battle
    template = "battles/parts/whole.html"
    has_turns = True

    the_loser = {
        "destroyed": "is destroyed",
        "rout": "is routed",
        "surrender": "surrenders",
        "retreat": "retreats",
        "standing_order": "retreats on a standing order",
        "deserted": "has nobody left on the field",
    }
    both_sides = {
        "destroyed": "are destroyed",
        "standing_order": "leave on standing orders",
        "deserted": "leave the field",
    }

    def draw_up(self, engagement: Engagement, actor: Member) -> None:
        redraw(engagement, actor)

    def play(self, engagement: Engagement, dice: Dice) -> str:
        """Its turns are over by now. What is left is the God's Coin."""
        ending, tallies = _ending_of(engagement), [it.tally for it in engagement.phases_fought]
        fates = engagement.rules.fates(tallies, ending.result, dice)
        engagement.fates_data = [fate.model_dump(mode="json") for fate in fates]
        close_phase(engagement)
        return self._in_words(engagement, ending)

    def carry_out(self, journal: Journal, engagement: Engagement) -> None:
        ids = _commander_ids(engagement)
        for fate in engagement.fates:
            if fate.dies:
                kill(journal, Character.objects.get(pk=ids[fate.name]), "dies by the God's Coin")
        engagement.topic.nature.after_battle(journal, engagement, _ending_of(engagement))

    def result_blocks(self, engagement: Engagement) -> Iterator[Block]:
        drawn = engagement.tally_version
        yield Strong(engagement.outcome)
        if drawn.first_turn > 1:
            yield Line(f"Losses are counted from the tally of turn {drawn.first_turn}.")
        yield from fights.toll_blocks(drawn.tally, engagement.state, engagement.fates)

    def shown(self, engagement: Engagement, viewer: Viewer) -> dict[str, Any]:
        topic, board, orders = (
            engagement.topic,
            Board(engagement, viewer),
            engagement.orders.count(),
        )
        tally = board.tally_version.version, board.is_editable, engagement.revision
        phase = engagement.stage, *tally, orders, bool(board.turns)
        # Only a sealed order makes one reader's odds differ from another's.
        knows_orders = viewer.is_staff or (orders and access.may_post(viewer, topic))
        return {
            "board": board,
            "names": board.names,
            "story": Story(board),
            # While this stays the same, a poll adds the new turns and leaves the old ones alone.
            "phase": "-".join(map(str, phase)),
            "shares_odds": not (topic.is_hidden or knows_orders),
            "may_offer": board.is_editable and not engagement.has_rolled,
        }

    def _in_words(self, battle: Engagement, ending: Ending) -> str:
        turns, names = battle.state.turns_played, battle.tally_version.names
        when = f"after {counted(turns, 'turn')}" if turns else "with no turn fought"
        if ending.how == "hunger":
            return f"{names['attacker']} wins: the garrison is starved out {when}."
        if ending.result == "draw":
            return f"A draw: both sides {self.both_sides[ending.how]} {when}."
        winner, loser = names[ending.result], names[enemy_of(ending.result)]
        return f"{winner} wins: {loser} {self.the_loser[ending.how]} {when}."


class SeaBattle(FieldBattle):
    name, label = "naval", "The sea battle"
    tally_kind, how_men_die = "naval", "drowned"


class ArchersFight(FieldBattle):
    name, label = "archery", "The archers' fight"
    tally_kind, is_skirmish = "archery", True

    the_loser = FieldBattle.the_loser | {
        "destroyed": "has no archers left",
        "retreat": "breaks off",
        "standing_order": "breaks off on a standing order",
    }
    both_sides = FieldBattle.both_sides | {
        "destroyed": "have no archers left",
        "standing_order": "break off on standing orders",
    }


class InTheField(OneFight):
    name, label = "field", "Open field"


class AtSea(OneFight):
    name, label = "naval", "Sea battle"
    is_at_sea = True

    def why_unfit(self, force: Force) -> str:
        if not force.is_fleet:
            return "is not a fleet"
        return "" if force.ships else "has no ships"


def _ending_of(battle: Engagement) -> Ending:
    ending = battle.state.ending
    assert ending is not None
    return ending


def _commander_ids(battle: Engagement) -> dict[str, int]:
    """By the names that the tallies froze."""
    return {
        commander.name: pk
        for drawn in battle.phases_fought
        for side in SIDES
        for commander, pk in zip(
            drawn.tally.host(side).commanders,
            drawn.roster.sides[side].commander_ids,
            strict=True,
        )
    }


register(FieldBattle(), SeaBattle(), ArchersFight(), InTheField(), AtSea())
