from battles.games.azgh_raban.models.coin import Bet, CoinEntry
from battles.games.azgh_raban.models.patrons import Patron
from battles.games.azgh_raban.models.tables import Brand, ChatLine, Onlooker, Seat, Table
from battles.games.azgh_raban.models.tournaments import Entrant, Fixture, Tournament

__all__ = [
    "Bet",
    "Brand",
    "ChatLine",
    "CoinEntry",
    "Entrant",
    "Fixture",
    "Onlooker",
    "Patron",
    "Seat",
    "Table",
    "Tournament",
]
