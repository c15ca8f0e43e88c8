from ledgers.models import bookkeeping
from ledgers.models.castles import Blockade, Castle
from ledgers.models.characters import Character
from ledgers.models.dues import Shortage, StandingPayment, Upkeep
from ledgers.models.economy import CastleDay, Day, Price
from ledgers.models.forces import Claim, Dragon, Force
from ledgers.models.journal import Cause, Entry, Good, Imprint, Posting, Resource, Stock, Toll
from ledgers.models.maps import Footprint, Map, Turning
from ledgers.models.movements import Movement, Stop
from ledgers.models.realm import House, HouseRequest, Place, Region, Road, Veil
from ledgers.models.requests import Deal, Petition
from ledgers.models.skills import Injury, Skill

__all__ = [
    "Blockade",
    "Castle",
    "CastleDay",
    "Cause",
    "Character",
    "Claim",
    "Day",
    "Deal",
    "Dragon",
    "Entry",
    "Footprint",
    "Force",
    "Good",
    "House",
    "HouseRequest",
    "Imprint",
    "Injury",
    "Map",
    "Movement",
    "Petition",
    "Place",
    "Posting",
    "Price",
    "Region",
    "Resource",
    "Road",
    "Shortage",
    "Skill",
    "StandingPayment",
    "Stock",
    "Stop",
    "Toll",
    "Turning",
    "Upkeep",
    "Veil",
    "bookkeeping",
]
