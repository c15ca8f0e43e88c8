from ledgers.models.characters import Character
from ledgers.models.economy import Blockade, CastleDay, Day, Price
from ledgers.models.forces import Castle, Claim, Dragon, Force
from ledgers.models.journal import Cause, Entry, Good, Posting, Resource, Stock
from ledgers.models.movements import Movement
from ledgers.models.realm import House, HouseRequest, Place, Region

__all__ = [
    "Blockade",
    "Castle",
    "CastleDay",
    "Cause",
    "Character",
    "Claim",
    "Day",
    "Dragon",
    "Entry",
    "Force",
    "Good",
    "House",
    "HouseRequest",
    "Movement",
    "Place",
    "Posting",
    "Price",
    "Region",
    "Resource",
    "Stock",
]
