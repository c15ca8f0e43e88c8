import re
from functools import cached_property

from django.db import models
from django.urls import reverse

from battles.dice.derived import DerivedDice
from battles.games.base import HostedGame
from battles.games.beer_cart.rules.game import Game
from battles.games.beer_cart.rules.orders import Ask, Order
from battles.games.beer_cart.rules.play import Settings
from battles.games.beer_cart.rules.troops import RULES_VERSION, SIDE_NAMES
from battles.games.beer_cart.rules.victory import Ending
from warroom.accounts.models import Member

_SMALL_CHOICES = ("honour", "dead", "broken", "wounds")


class Match(HostedGame):
    """Only the orders are stored. The board and the log come from playing them again."""

    class State(models.TextChoices):
        INVITED = "invited", "A challenge"
        PLAYING = "playing", "Being played"
        FINISHED = "finished", "Finished"
        VOID = "void", "Called off"

    OVER = (State.FINISHED, State.VOID)

    state = models.CharField(max_length=10, choices=State, db_index=True)
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    stake = models.CharField(max_length=100, blank=True)
    mild_umpires = models.BooleanField(default=False)
    runes = models.BooleanField(default=False)
    is_lesson = models.BooleanField(default=False)  # few units, a gentle computer, and advice
    steps = models.JSONField(default=list)  # the orders that answered each question

    # Where the replay stands, so that a list needs none.
    round = models.PositiveSmallIntegerField(default=0)
    waits_for = models.PositiveSmallIntegerField(null=True)  # a side
    how = models.CharField(max_length=10, blank=True)
    winner = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        red, blue = self.pair
        return f"{red} at one screen" if self.is_shared else f"{red} against {blue}"

    def get_absolute_url(self) -> str:
        return reverse("cart-match", args=[self.pk])

    @cached_property
    def pair(self) -> tuple["Army", "Army"]:
        red, blue = self.armies.all()
        return red, blue

    @property
    def is_shared(self) -> bool:
        red, blue = self.pair
        return red.member_id is not None and red.member_id == blue.member_id

    @property
    def is_over(self) -> bool:
        return self.state in self.OVER

    @property
    def has_begun(self) -> bool:
        """Until then nothing can be replayed, since the second phrase changes every die."""
        return self.state in (self.State.PLAYING, self.State.FINISHED)

    @property
    def step(self) -> int:
        """The number of the question that is open."""
        return len(self.steps) + 1

    @property
    def awaited(self) -> "Army | None":
        return None if self.waits_for is None else self.pair[self.waits_for]

    @property
    def ending(self) -> Ending | None:
        return Ending(self.how, self.winner) if self.how else None  # type: ignore[arg-type]

    @property
    def result(self) -> str:
        """The ending, by the players' names unless they share one."""
        if not self.ending:
            return ""
        told = self.ending.told(SIDE_NAMES if self.is_shared else [it.name for it in self.pair])
        return re.sub(r"(^|\. )the computer", r"\1The computer", told)

    @property
    def notice_key(self) -> str:
        return f"beer-cart-{self.pk}"

    def answers_itself(self, ask: Ask) -> bool:
        army = self.pair[ask.side]
        takes_standard = ask.kind == "deploy" and not army.arranges and not self.runes
        is_left = army.leaves_choices and ask.kind in _SMALL_CHOICES
        return army.is_computer or takes_standard or is_left

    def armies_of(self, member: Member | None) -> list["Army"]:
        """Those that the member commands: both, at a shared screen."""
        own = [it for it in self.pair if member and it.member_id == member.pk]
        return [it for it in own if not it.is_computer]

    def replay(self, *, is_watched: bool = False) -> Game:
        dice = DerivedDice(self.secret, tuple(it.phrase for it in self.pair))
        given = ([Order.model_validate(it) for it in step] for step in self.steps)
        return Game(
            dice,
            Settings(self.mild_umpires, self.runes),
            given,
            rules_version=self.rules_version,
            is_lesson=self.is_lesson,
            is_watched=is_watched,
        )


class Army(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="armies")
    side = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=150)
    is_computer = models.BooleanField(default=False)  # from the start, or since it took over
    arranges = models.BooleanField(default=True)  # or takes the standard deployment unasked
    leaves_choices = models.BooleanField(default=False)  # of victims and runes, to the computer
    phrase = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ["side"]
        constraints = [models.UniqueConstraint(fields=["match", "side"], name="one_army_a_side")]

    def __str__(self) -> str:
        return self.name

    @property
    def colour(self) -> str:
        return SIDE_NAMES[self.side]
