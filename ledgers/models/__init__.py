from ledgers.models.characters import Character
from ledgers.models.forces import Castle, Claim, Dragon, Force
from ledgers.models.journal import Cause, Entry, Good, Posting, Resource, Stock
from ledgers.models.movements import Movement
from ledgers.models.realm import House, HouseRequest, Place, Region

__all__ = [
    "Castle",
    "Cause",
    "Character",
    "Claim",
    "Dragon",
    "Entry",
    "Force",
    "Good",
    "House",
    "HouseRequest",
    "Movement",
    "Place",
    "Posting",
    "Region",
    "Resource",
    "Stock",
]
