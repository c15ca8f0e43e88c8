"""Single combat between two champions, agreed in a parley."""

from collections.abc import Iterator

from battles.dice.source import Dice
from battles.kinds.table import EngagementKind, register
from battles.models import Engagement, Offer
from battles.posts import fights
from battles.posts.blocks import Block, Strong
from battles.proofs.replays import replay_duel
from battles.rules.records import Contest
from battles.rules.sides import Ending, enemy_of
from battles.services.chronicle import chronicle
from battles.services.closing import close_topic
from battles.services.defeats import Lot
from ledgers.services.journal import Journal

LOSERS_LOT: dict[str, Lot] = {Offer.Stakes.RETREAT: "retreat", Offer.Stakes.SURRENDER: "surrender"}


class Duel(EngagementKind):
    name, label = "duel", "The single combat"
    replay = replay_duel

    def play(self, engagement: Engagement, dice: Dice) -> str:
        contest, offer = (
            engagement.rules.single_combat(engagement.rulings, dice),
            engagement.challenge,
        )
        engagement.contest_data = contest.model_dump(mode="json")
        won = f"{offer.champions[contest.winner]} wins the single combat"
        if lot := LOSERS_LOT.get(offer.stakes):
            return f"{won}: {engagement.topic.party(enemy_of(contest.winner))} {lot}s."
        return f"{won}."

    def carry_out(self, journal: Journal, engagement: Engagement) -> None:
        if lot := LOSERS_LOT.get(engagement.challenge.stakes):
            ending = Ending(result=_contest_of(engagement).winner, how="contest")
            close_topic(engagement.topic, journal, ending, lot, engagement.outcome)
        else:
            chronicle(engagement.topic, None, engagement.outcome.removesuffix("."))

    def result_blocks(self, engagement: Engagement) -> Iterator[Block]:
        yield from fights.contest_blocks(_contest_of(engagement), engagement.challenge.champions)
        yield Strong(engagement.outcome)


def _contest_of(duel: Engagement) -> Contest:
    return Contest.model_validate(duel.contest_data)


register(Duel())
