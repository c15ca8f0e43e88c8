from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse

from ledgers.models.forces import Force
from ledgers.models.realm import Place
from warroom.world.models import Signed, World


class Movement(Signed):
    class State(models.TextChoices):
        PENDING = "pending"
        ACCEPTED = "accepted"
        ARRIVED = "arrived"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"

    UNDER_WAY = (State.PENDING, State.ACCEPTED)
    MAX_DAYS = 365

    force = models.ForeignKey(Force, models.PROTECT, related_name="movements")
    split_from = models.ForeignKey(Force, models.PROTECT, null=True, related_name="+")
    origin = models.ForeignKey(Place, models.PROTECT, related_name="+")
    came_from = models.ForeignKey(Place, models.PROTECT, null=True, related_name="+")  # before this
    # None only for a retreat with nowhere to go, until staff choose a place.
    destination = models.ForeignKey(Place, models.PROTECT, null=True, related_name="arrivals")
    is_secret = models.BooleanField(default=False)  # until it arrives
    is_retreat = models.BooleanField(default=False)
    ordered_by = models.ForeignKey("ledgers.Posting", models.PROTECT, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    # What set out, since the force itself goes on changing.
    men = models.PositiveBigIntegerField()
    ships = models.PositiveBigIntegerField()
    manifest = models.TextField()
    note = models.CharField(max_length=300, blank=True)
    thread_url = models.URLField(max_length=500, blank=True)
    decided_by = models.CharField(max_length=150, blank=True)
    accepted_by_site = models.BooleanField(default=False)
    reason = models.CharField(max_length=300, blank=True)
    # The way that was asked for, if roads or sea lanes join the two places.
    route = models.TextField(blank=True)
    route_days = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    recall_asked_at = models.DateTimeField(null=True)
    # On the way, both go by `World.marching_time`, and a pause or a day by hand moves both.
    set_out_at = models.DateTimeField(null=True)
    arrives_at = models.DateTimeField(null=True)
    # If a battle brought it in early: how it stood, in case that battle is called off or voided.
    was_due_at = models.DateTimeField(null=True)
    was_secret = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["state", "arrives_at"]),
            models.Index(
                fields=["id"], condition=models.Q(is_secret=True), name="secret_movements"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["force"],
                condition=models.Q(state__in=["pending", "accepted"]),
                name="one_movement_at_a_time",
            )
        ]

    def __str__(self) -> str:
        verb = "retreat" if self.is_retreat else "voyage" if self.force.is_fleet else "march"
        where = f"to {self.destination}" if self.destination else f"from {self.origin}"
        return f"the {verb} {where}"

    def get_absolute_url(self) -> str:
        return reverse("movement", args=[self.pk])

    @property
    def days_to_go(self) -> float:
        assert self.arrives_at is not None
        world = World.load()
        day: timedelta = world.day_length
        return max((self.arrives_at - world.marching_time) / day, 0)

    @property
    def is_falling_back(self) -> bool:
        return self.is_retreat or self.destination_id == self.origin_id

    @property
    def follows_the_roads(self) -> bool:
        """So that it can be accepted with its route's days."""
        return self.route_days is not None and self.route_days <= self.MAX_DAYS


class Stop(models.Model):
    """A place that a movement passes through, between its two ends."""

    movement = models.ForeignKey(Movement, models.CASCADE, related_name="stops")
    place = models.ForeignKey(Place, models.PROTECT, related_name="+")
    # How far along it lies, from 0 to 1, on the way that was left when the days were last given.
    share = models.FloatField()
    due_at = models.DateTimeField(null=True)  # moves with its movement's times, even once passed
    is_passed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(is_passed=False), name="stops_ahead")
        ]

    @property
    def passes_at(self) -> datetime | None:
        """While the force is on its way there."""
        is_ahead = not self.is_passed and self.movement.state == Movement.State.ACCEPTED
        return self.due_at if is_ahead else None
