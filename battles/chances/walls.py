"""The chance that an assault breaches a wall."""

from battles.chances.outlook import Outlook
from battles.models import Topic
from battles.rules.odds import breach_odds
from battles.rules.siege import Wall
from battles.selectors.sieges import Siege
from warroom.errors import Refusal
from warroom.world.rulings import Rulings


def wall_of(topic: Topic) -> Wall:
    if topic.is_over:
        raise Refusal("no_odds", f"{topic} is over, so no assault is to come.")
    return Siege(topic).wall()


def breach_outlook(wall: Wall, rulings: Rulings) -> Outlook:
    return Outlook.of(breach_odds(wall, rulings))
