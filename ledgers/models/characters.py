from django.db import models
from django.urls import reverse
from django.utils import timezone

from ledgers.models.forces import Claim, Force
from ledgers.models.named import Named
from ledgers.models.realm import House, Place
from warroom.accounts.models import Member
from warroom.pictures.models import Picture, picture_url


class Character(Named):
    class State(models.TextChoices):
        PROPOSED = "proposed", "Waiting for approval"
        FREE = "free", "Alive and free"
        CAPTIVE = "captive", "Captive"
        DEAD = "dead", "Dead"

    class Title(models.TextChoices):
        KING = "king", "the King"
        HAND = "hand", "the Hand"

    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="characters")
    house = models.ForeignKey(House, models.PROTECT, null=True, related_name="characters")
    state = models.CharField(max_length=10, choices=State, default=State.PROPOSED, db_index=True)
    title = models.CharField(max_length=10, choices=Title, blank=True)
    is_dwarf = models.BooleanField(default=False)
    portrait = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")
    skills = models.JSONField(default=dict)  # by slug; one that is left out is 0
    notes = models.JSONField(default=dict)  # in staff's own columns
    # Either with a force (a captive is with the captor's), or alone at a place.
    force = models.ForeignKey(Force, models.PROTECT, null=True, related_name="characters")
    place = models.ForeignKey(Place, models.PROTECT, null=True, related_name="lone_characters")
    claim = models.ForeignKey(Claim, models.SET_NULL, null=True, related_name="characters")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta(Named.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["title"], condition=~models.Q(title=""), name="one_king_and_one_hand"
            ),
            models.CheckConstraint(
                condition=models.Q(force=None) | models.Q(place=None), name="in_one_place"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.pk])

    @property
    def url_in_list(self) -> str:
        """For a link that is kept, and whose readers may not all see the character."""
        return f"{reverse('characters')}?find={self.pk}#character-{self.pk}"

    @property
    def portrait_url(self) -> str | None:
        return self.portrait_id and picture_url(self.portrait_id)

    @property
    def whereabouts(self) -> Place | None:
        return self.force.place if self.force else self.place

    @property
    def is_free(self) -> bool:
        return self.state == self.State.FREE

    @property
    def is_captive(self) -> bool:
        return self.state == self.State.CAPTIVE

    @property
    def is_living(self) -> bool:
        return self.is_free or self.is_captive
