"""The rows that tourneys.txt names. The rival is the host, and is challenged by the owner."""

from datetime import timedelta

from django.utils import timezone

from battles.tourneys.guests import Guest
from battles.tourneys.services import duels, entering, hosting, playing


def rows(cast):
    dacey, addam = cast.character("Dacey", cast.stark), cast.character("Addam", cast.lannister)

    def tourney():
        announced = hosting.announce(
            actor=cast.tywin,
            name="The Lion's Cup",
            place=cast.ford,
            host=cast.lannister,
            events=[hosting.Plan("archery_contest")],
            closes_at=timezone.now() + timedelta(days=1),
        )
        every_event = {"tourney": announced, "events": ["archery_contest"]}
        entering.enter(actor=cast.ned, character=dacey, **every_event)
        entering.add_entrants(actor=cast.staff, names=[Guest("Hugh")], **every_event)
        return announced

    def challenge(opponent):
        terms = {"stakes": "blunted", "at_once": True}
        return duels.challenge(actor=cast.ned, challenger=dacey, opponent=opponent, **terms)

    old_tourney, old_duel, open_tourney = tourney(), challenge(addam), tourney()
    playing.start(actor=cast.tywin, tourney=old_tourney)
    duels.accept(actor=cast.tywin, duel=old_duel)
    duel = challenge(addam)
    challenge(cast.character("Brynden", cast.tully))  # the latest, which staff answer
    return {
        "tourney": open_tourney,
        "old_tourney": old_tourney,
        "rider": open_tourney.entrants.first(),
        "duel": duel,
        "old_duel": old_duel,
    }
