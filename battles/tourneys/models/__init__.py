from battles.tourneys.models.duels import Duel
from battles.tourneys.models.tourneys import Entrant, Entry, Event, PlayedMatch, Tourney

__all__ = ["Duel", "Entrant", "Entry", "Event", "PlayedMatch", "Tourney"]
