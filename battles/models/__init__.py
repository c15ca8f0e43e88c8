from battles.models.beacons import Beacon, UsesBeacon
from battles.models.declarations import Declaration, Pledge
from battles.models.details import Command, Modifier, Order, Turn
from battles.models.engagements import Engagement, TallyVersion
from battles.models.instructions import AllyOrder, CoinAnswer, Instructions
from battles.models.parley import Champion, Offer, Remark
from battles.models.tallies import Confirmation, Dispute, Revision
from battles.models.topics import Event, Participant, Party, Topic
from battles.models.waits import Wait
from battles.models.wars import War

__all__ = [
    "AllyOrder",
    "Beacon",
    "Champion",
    "CoinAnswer",
    "Command",
    "Confirmation",
    "Declaration",
    "Dispute",
    "Engagement",
    "Event",
    "Instructions",
    "Modifier",
    "Offer",
    "Order",
    "Participant",
    "Party",
    "Pledge",
    "Post",
    "Remark",
    "Revision",
    "TallyVersion",
    "Topic",
    "Turn",
    "UsesBeacon",
    "Wait",
    "War",
]

Post = Remark  # its name in the first release
