"""The slash commands: how Discord is told of each, and what each answers."""

from collections.abc import Callable
from dataclasses import dataclass

from battles.access import sides_held
from battles.models import Topic
from battles.rules.rolls.lines import read_lines, typed_lines
from battles.selectors.topics import open_topics
from ledgers.models import Force, House
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.core.words import duration, some_of
from warroom.dashboard.desk import SHOWN
from warroom.discord import linking
from warroom.discord.buttons import in_rows, link
from warroom.discord.interactions import naming, standing
from warroom.discord.interactions.incoming import Interaction, User
from warroom.discord.interactions.ledger import ledger_reply
from warroom.discord.interactions.odds import Slow, odds_of_armies, odds_of_topic
from warroom.discord.interactions.replies import Reply
from warroom.discord.interactions.writes import Write
from warroom.notices.discord import Json

TEXT, NUMBER, TICK = 3, 4, 5
_SERVERS_AND_THE_BOT = [0, 1]


@dataclass(frozen=True)
class Option:
    name: str
    description: str
    choices: Callable[[Viewer], naming.Choices] | None = None
    type: int = TEXT
    required: bool = False

    def described(self) -> Json:
        told = {"name": self.name, "description": self.description, "type": self.type}
        bounds: Json = {TEXT: {"max_length": 200}, NUMBER: {"min_value": 1}, TICK: {}}[self.type]
        return (
            told
            | bounds
            | {"required": self.required}
            | ({"autocomplete": True} if self.choices else {})
        )


@dataclass(frozen=True)
class Command:
    name: str
    description: str
    answer: Callable[[Interaction, Viewer], Reply | Slow | Write]
    options: tuple[Option, ...] = ()

    def described(self) -> Json:
        return {
            "name": self.name,
            "description": self.description,
            "options": [it.described() for it in self.options],
            "contexts": _SERVERS_AND_THE_BOT,
        }


def _ledger(asked: Interaction, viewer: Viewer) -> Reply:
    houses = House.objects.select_related("region")
    if typed := asked.option("house"):
        return ledger_reply(viewer, houses.get(pk=naming.houses(viewer).one(typed).pk))
    own = list(houses.filter(holders=viewer.member)[:2]) if viewer.member else []
    if len(own) != 1:
        raise Refusal("which", "Say which House, with the option “house”.")
    return ledger_reply(viewer, own[0])


def _roll(asked: Interaction, viewer: Viewer) -> Write:
    member, dice = linking.linked(viewer), asked.option("dice")
    read_lines(typed_lines(dice))  # now, while a slip can still be told to its maker alone
    # Discord makes the id after the site has committed to its secret.
    phrase = asked.option("phrase") or f"Discord {asked.id}"
    return Write(member.pk, "make-roll", {}, {"roll": dice, "phrase": phrase}, is_public=True)


def _odds(asked: Interaction, viewer: Viewer) -> Reply | Slow:
    attacker, defender = asked.option("attacker"), asked.option("defender")
    if not (attacker or defender):
        topic = _topic(asked, viewer)
        return odds_of_topic(viewer, topic, is_public=not topic.is_hidden)
    if asked.option("battle"):
        raise Refusal("invalid", "Give a battle, or an attacker and a defender, but not both.")
    return odds_of_armies(viewer, attacker, defender)


def _march(asked: Interaction, viewer: Viewer) -> Write:
    member = linking.linked(viewer)
    force = Force.objects.get(pk=naming.own_forces(viewer).one(asked.option("force")).pk)
    data = {
        "destination": naming.places(viewer).one(asked.option("to")).pk,
        "ships" if force.is_fleet else "men": asked.option("men") or None,
        "is_secret": asked.option("secret").lower() == "true",
    }
    return Write(member.pk, "request-movement", {"pk": force.pk}, data)


def _battle(asked: Interaction, viewer: Viewer) -> Reply:
    topic = _topic(asked, viewer)
    return standing.own_reply(viewer, topic) if topic.is_hidden else standing.shared_reply(topic)


def _topic(asked: Interaction, viewer: Viewer) -> Topic:
    """With none named, the only open one that the caller is in, or else the only open one."""
    if typed := asked.option("battle"):
        return standing.topic_seen_by(viewer, naming.topics(viewer).one(typed).pk)
    latest = list(open_topics(viewer).order_by("-id")[:SHOWN])
    found = [it for it in latest if sides_held(viewer.member, it)] or latest
    if not found:
        raise Refusal(
            "which", "No battle is being fought. Name a past one with the option “battle”."
        )
    if len(found) > 1:
        titles = some_of([it.title for it in found], 3)
        raise Refusal("which", f"Say which, with the option “battle”. Open now: {titles}.")
    return found[0]


def _waiting(asked: Interaction, viewer: Viewer) -> Reply:
    return standing.waiting_reply(linking.linked(viewer))


def _link(asked: Interaction, viewer: Viewer) -> Reply:
    now = f"You are linked to {viewer.member}. To change that, open" if viewer.member else "Open"
    return invitation(asked.caller, f"{now} this link, sign in and confirm.")


def invitation(caller: User, words: str) -> Reply:
    path = linking.invite(linking.Account(caller.id, caller.username))
    rule = f"The link works once, for {duration(linking.LASTS)}. Give it to nobody."
    return Reply.saying(f"{words} {rule}", in_rows([link("Link my account", path)]))


_BATTLE = Option("battle", "Which battle or siege. Yours, if you leave it out", naming.topics)
_ARMY = "In place of a battle: a House, or a number of men"

COMMANDS = {
    it.name: it
    for it in (
        Command(
            "ledger",
            "Show a House's men, goods, castles and forces",
            _ledger,
            (Option("house", "Which House. Yours, if you leave it out", naming.houses),),
        ),
        Command(
            "roll",
            "Roll dice in public, with a proof",
            _roll,
            (
                Option("dice", "Such as 2d20kh1 + 3 Spotting the ambush", required=True),
                Option("phrase", "Any words. They are mixed into the dice"),
            ),
        ),
        Command(
            "odds",
            "Show each side's chance of winning",
            _odds,
            (
                _BATTLE,
                Option("attacker", _ARMY, naming.public_houses),
                Option("defender", _ARMY, naming.public_houses),
            ),
        ),
        Command(
            "march",
            "Ask to move one of your forces",
            _march,
            (
                Option("force", "Which army, fleet or garrison", naming.own_forces, required=True),
                Option("to", "Where it goes", naming.places, required=True),
                Option("men", "How many men or ships. All, if you leave it out", type=NUMBER),
                Option("secret", "Only your House and staff see it, until it arrives", type=TICK),
            ),
        ),
        Command("battle", "Show where a battle stands, with its buttons", _battle, (_BATTLE,)),
        Command("waiting", "Show what waits for you", _waiting),
        Command("link", "Link your Discord account to your account on the site", _link),
    )
}


def commanded(asked: Interaction, viewer: Viewer) -> Reply | Slow | Write:
    if not (command := COMMANDS.get(asked.data.name)):
        raise Refusal("unknown", "The site has no such command. Staff can install them again.")
    known = [it.name for it in command.options]
    if odd := [it.name for it in asked.data.options if it.name not in known]:
        raise Refusal("unknown", f"/{command.name} has no option “{odd[0]:.32}”.")
    if missing := [it.name for it in command.options if it.required and not asked.option(it.name)]:
        raise Refusal("invalid", f"/{command.name} needs the option “{missing[0]}”.")
    return command.answer(asked, viewer)


def suggestions(asked: Interaction, viewer: Viewer) -> list[Json]:
    command = COMMANDS.get(asked.data.name)
    focused = next((it.name for it in asked.data.options if it.focused), "")
    for option in command.options if command else ():
        if option.name == focused and option.choices:
            return option.choices(viewer).suggested(asked.option(focused))
    return []
