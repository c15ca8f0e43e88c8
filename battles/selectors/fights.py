"""What a character has done in topics, as lines of their record."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef

from battles.access import of_a_visible_topic
from battles.models import Engagement, TallyVersion, Turn
from battles.proofs.champions import ChampionsDuel
from battles.rules.bouts.records import STAKES_NAMES
from battles.rules.sides import SIDES, Side
from ledgers.models import Character
from warroom.accounts.viewer import Viewer
from warroom.core.words import counted

_HARMS = {"wounded": "Wounded", "maimed": "Maimed", "dead": "Killed"}


@dataclass(frozen=True)
class Fight:
    when: datetime
    what: str
    url: str
    result: str
    is_void: bool = False


def battles_commanded(viewer: Viewer, character: Character) -> Iterator[Fight]:
    """One who left before a die was rolled did not command. One who left later did."""
    commands = character.commands.filter(of_a_visible_topic(viewer, "engagement__topic"))
    with_turns = Exists(Turn.objects.filter(tally_version=OuterRef("pk")))
    phases = TallyVersion.objects.filter(with_turns, engagement__in=commands.values("engagement"))
    fought = {it.engagement_id: found for it in phases if (found := _place_in(it, character))}
    for command in commands.select_related("engagement__topic").defer("engagement__proof_data"):
        battle = command.engagement
        if battle.pk in fought or (battle.settled_at and not command.has_left):
            side, name = fought.get(battle.pk, (command.on, ""))
            yield Fight(
                when=battle.settled_at or battle.opened_at,
                what=str(battle),
                url=battle.get_absolute_url(),
                result=f"Commanded for the {side}{_how_it_went(battle, side, name)}",
                is_void=battle.stage == Engagement.Stage.VOID,
            )


def single_combats(viewer: Viewer, character: Character) -> Iterator[Fight]:
    named = character.championings.filter(
        of_a_visible_topic(viewer, "offer__topic"),
        has_left=False,
        offer__duel__settled_at__isnull=False,
    )
    for champion in named.select_related("offer__duel", "offer__topic"):
        offer, who = champion.offer, SIDES.index(champion.on)
        assert offer.duel is not None
        duel = ChampionsDuel.model_validate(offer.duel.record_data)
        did = "Beat" if duel.record.winner == who else "Lost to"
        stakes = STAKES_NAMES[duel.bout.stakes or "sharp"].lower()
        rounds = counted(len(duel.record.rounds), "round")
        harms = [_HARMS.get(it.harm) for it in duel.record.fates if it.who == who]
        told = [f"{did} {duel.bout.name_of(1 - who)} in {rounds}", *filter(None, harms)]
        yield Fight(
            when=offer.duel.settled_at or offer.at,
            what=f"{offer.topic}: single combat, {stakes}",
            url=offer.get_absolute_url(),
            result=f"{'. '.join(told)}.",
            is_void=offer.duel.stage == Engagement.Stage.VOID,
        )


def _place_in(phase: TallyVersion, character: Character) -> tuple[Side, str] | None:
    """Their side, and their name as the tally froze it, which is what the coin goes by."""
    for side in SIDES:
        if character.pk in (ids := phase.roster.sides[side].commander_ids):
            return side, phase.tally.host(side).commanders[ids.index(character.pk)].name
    return None


def _how_it_went(battle: Engagement, side: Side, name: str) -> str:
    if (ending := battle.state.ending) is None:
        return ". It is under way." if battle.is_open else "."
    result = "drew" if ending.result == "draw" else "won" if ending.result == side else "lost"
    coins = (
        f" {'Died by' if it.dies else 'Survived'} the God's Coin ({', '.join(it.flips)})."
        for it in battle.fates
        if it.name == name
    )
    return f", and {result}.{''.join(coins)}"
