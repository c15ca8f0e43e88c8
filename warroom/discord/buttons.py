"""The site's options as Discord's buttons, and what a pressed one asks for."""

from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.urls import reverse

from battles.models import Topic
from battles.selectors.pace import Pace
from battles.selectors.waiting import open_battle
from warroom.core.options import Option, unbarred
from warroom.core.text import as_one_line

Component = dict[str, Any]

IN_A_ROW = ROWS = 5
PRIMARY, SECONDARY, DANGER, LINK = 1, 2, 4, 5

# The actions that a button may run. Any other option leads to its page.
AT_ONCE = frozenset({
    "roll", "fight-on", "have-it-rolled", "choose-who-rolls", "fight-duel",
    "accept-movement", "answer-recall", "open-declaration",
})  # fmt: skip
FINAL = frozenset({
    "confirm-tally", "answer-for-commander", "retreat", "surrender", "play-turn", "refuse-offer",
    "assault", "loose-dragons", "call-archers", "sally", "lift-siege", "yield-castle",
    "decline-duel", "accept-deal", "refuse-deal", "approve-petition", "withdraw-movement",
})  # fmt: skip

# Where the interaction came in, for a site that has no WARROOM_URL.
origin = ContextVar("origin", default="http://localhost:8000")


@dataclass(frozen=True)
class Press:
    """What a button carries. It grants nothing: the action checks whoever presses it."""

    verb: str  # "do" an action, "sure" once more, or "show" something
    name: str
    args: tuple[str, ...] = ()
    data: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, verb: str, name: str, *args: object, **data: object) -> Self:
        return cls(verb, name, tuple(map(str, args)), {key: str(it) for key, it in data.items()})

    @classmethod
    def read(cls, custom_id: str) -> Self:
        path, _, query = custom_id.partition("?")
        verb, _, rest = path.partition(":")
        name, *args = rest.split("/")
        return cls(verb, name, tuple(args), dict(parse_qsl(query)))

    def __str__(self) -> str:
        query = f"?{urlencode(self.data)}" if self.data else ""
        return f"{self.verb}:{'/'.join([self.name, *self.args])}{query}"


def length(text: str) -> int:
    """In UTF-16 units, which is the most that Discord could count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clipped(text: str, most: int) -> str:
    line = as_one_line(text)
    if length(line) <= most:
        return line
    return line.encode("utf-16-le", "replace")[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"


def whole_url(path: str) -> str:
    return (settings.SITE_URL or origin.get()) + path


def button(label: str, press: Press, style: int = SECONDARY) -> Component:
    return {"type": 2, "style": style, "label": clipped(label, 80), "custom_id": str(press)}


def link(label: str, path: str) -> Component:
    return {"type": 2, "style": LINK, "label": clipped(label, 80), "url": whole_url(path)}


def is_pressable(option: Option) -> bool:
    return option.is_at_once and option.action in AT_ONCE | FINAL


def buttons_of(options: Iterable[Option]) -> list[Component]:
    """Those that are not barred, the main ones first."""
    offered = sorted(unbarred(options), key=lambda it: (not it.is_main, not is_pressable(it)))
    return [_button_of(it) for it in offered]


def _button_of(option: Option) -> Component:
    if is_pressable(option):
        press = Press.of("do", option.action, *option.args, **option.data)
        return button(option.label, press, PRIMARY if option.is_main else SECONDARY)
    return link(option.label, reverse(option.action, args=option.args, query=_plain(option.data)))


def _plain(data: Mapping[str, object]) -> dict[str, str]:
    return {name: str(it) for name, it in data.items()}


def in_rows(*groups: Iterable[Component]) -> list[Component]:
    """Each group starts a row. Discord refuses a message that has one button twice."""
    rows, seen = [], set()
    for group in groups:
        new = {it.get("custom_id") or it["url"]: it for it in group}
        left = iter([it for key, it in new.items() if key not in seen])
        seen |= {key for key, it in new.items() if "custom_id" in it}
        while row := list(islice(left, IN_A_ROW)):
            rows.append({"type": 1, "components": row})
    return rows[:ROWS]


def buttons_for_topic(topic: Topic) -> list[Component]:
    """Rows for a message that anyone may read. They name no side, so each acts for its presser."""
    moves = [] if topic.is_over else [*_moves_for_anyone(topic)]
    own = [] if topic.is_over else [button("My moves", Press.of("show", "topic", topic.pk))]
    return in_rows(moves, [*own, link("On the site", topic.get_absolute_url())])


def _moves_for_anyone(topic: Topic) -> Iterable[Component]:
    battle = open_battle(topic)
    if battle is None or battle.state.ending:
        return
    args, turn = (topic.pk, battle.number), battle.next_turn
    if battle.stage == battle.Stage.TALLY:
        version = battle.tally_version.version
        yield button("Confirm", Press.of("do", "confirm-tally", *args, version=version), PRIMARY)
    elif (pace := Pace(battle)).asked:
        yield button("Fight on", Press.of("do", "fight-on", *args, turn=turn), PRIMARY)
    elif pace.to_roll and not battle.typed_dice:
        yield button("Roll", Press.of("do", "roll", *args, turn=turn), PRIMARY)
    if not battle.typed_dice:
        yield button("Roll for me", Press.of("do", "choose-who-rolls", *args, rolls_for_me="true"))
    leave = "Break off" if battle.nature.is_skirmish else "Retreat"
    yield button(leave, Press.of("do", "retreat", *args, turn=turn))
