"""The chance that an assault breaches a wall."""

from battles.models import Topic
from battles.odds.outlook import Outlook
from battles.rules.siege import Wall
from battles.rules.systems import RuleSystem
from battles.selectors.sieges import Siege
from warroom.core.errors import Refusal
from warroom.core.rulings import Rulings


def wall_of(topic: Topic) -> Wall:
    if topic.is_over:
        raise Refusal("no_odds", f"{topic} is over, so no assault is to come.")
    return Siege(topic).wall()


def breach_outlook(rules: RuleSystem, wall: Wall, rulings: Rulings) -> Outlook:
    return Outlook.of(rules.breach_odds(wall, rulings))
