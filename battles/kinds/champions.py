"""Single combat as a duel between two characters, who may be hurt or killed."""

from collections.abc import Iterator

from battles.dice.source import Dice
from battles.kinds.duel import LOSERS_LOT
from battles.kinds.table import EngagementKind, register
from battles.models import Command, Engagement
from battles.posts.blocks import Block, Line, Strong
from battles.posts.bouts import result_in_words, round_blocks
from battles.proofs.champions import ChampionsDuel
from battles.proofs.replays import replay_champions
from battles.rules.bouts.fighting import fight
from battles.rules.sides import SIDES, Ending, enemy_of
from battles.selectors.champions import Matchup
from battles.services.chronicle import chronicle, tell_sides
from battles.services.closing import close_topic
from battles.services.tallies import redraw_waiting_tallies
from battles.services.waits import tell_what_waits
from ledgers.services.injuries import harm
from ledgers.services.journal import Journal
from warroom.notices.services import notify


class Champions(EngagementKind):
    name, label = "champions", "The champions' duel"
    replay = replay_champions

    def play(self, engagement: Engagement, dice: Dice) -> str:
        offer = engagement.challenge
        bout, rulings = Matchup(offer).bout, offer.contest_rulings
        duel = ChampionsDuel(rulings=rulings, bout=bout, record=fight(bout, rulings, dice))
        engagement.record_data = duel.model_dump(mode="json")
        offer.attacker_champion, offer.defender_champion = (it.name for it in bout.entrants)
        offer.save()
        told = result_in_words(bout, duel.record)
        if lot := LOSERS_LOT.get(offer.stakes):
            return f"{told} {engagement.topic.party(enemy_of(duel.winner))} {lot}s."
        return told

    def carry_out(self, journal: Journal, engagement: Engagement) -> None:
        duel, offer, topic = _duel_of(engagement), engagement.challenge, engagement.topic
        fighters = {it.on: it.character for it in offer.named.filter(has_left=False)}
        players = [it.player for it in fighters.values()]
        news = f"{topic}: {engagement.outcome}"
        notify(players, news, offer.get_absolute_url(), but=journal.actor)
        for fate in duel.record.fates:
            harm(journal, fighters[SIDES[fate.who]], fate.harm, duel.rulings, "in single combat")
        # Or the tally would go on waiting for the dead to say whether they risk the God's Coin.
        fallen = [it for it in fighters.values() if not it.is_living]
        commands = Command.objects.filter(character__in=fallen, engagement__topic=topic)
        commands.filter(engagement__stage__in=Engagement.OPEN).update(has_left=True)

        if lot := LOSERS_LOT.get(offer.stakes):
            ending = Ending(result=duel.winner, how="contest")
            close_topic(topic, journal, ending, lot, engagement.outcome)
            return
        chronicle(topic, None, engagement.outcome.removesuffix("."))
        tell_sides(topic, engagement.outcome, but=journal.actor, nor=players)
        if fallen:
            redraw_waiting_tallies(None)
        tell_what_waits(topic, journal.actor)

    def result_blocks(self, engagement: Engagement) -> Iterator[Block]:
        duel, offer = _duel_of(engagement), engagement.challenge
        pair = " against ".join(f"{it.name} (skill {it.skill:+})" for it in duel.bout.entrants)
        yield Line(f"{pair}. {offer.get_duel_stakes_display()}. {offer.get_stakes_display()}.")
        yield from round_blocks(duel.bout, duel.record.rounds)
        yield Strong(engagement.outcome)


def _duel_of(engagement: Engagement) -> ChampionsDuel:
    return ChampionsDuel.model_validate(engagement.record_data)


register(Champions())
