from django.db import models
from django.urls import reverse
from django.utils import timezone

from ledgers.cartography.frames import Spot
from ledgers.heraldry import Arms
from ledgers.models.named import Named, between
from warroom.accounts.models import Member
from warroom.pictures.models import Picture, picture_url


class Region(Named):
    homeland = models.PositiveSmallIntegerField()

    class Meta(Named.Meta):
        constraints = [between("homeland", 1, 5)]

    def get_absolute_url(self) -> str:
        return f"{reverse('realm')}#region-{self.pk}"


class Place(Named):
    class Terrain(models.TextChoices):
        INLAND = "inland", "Inland: armies only"
        COAST = "coast", "Coast or port: armies and fleets"
        SEA = "sea", "Open sea: fleets only"

    region = models.ForeignKey(Region, models.PROTECT, related_name="places")
    terrain = models.CharField(max_length=10, choices=Terrain, default=Terrain.INLAND)
    ground = models.CharField(max_length=40, blank=True)  # such as ford, for the forum's bonuses
    # Where the map draws it, from 0 to 100. With none, the map finds it a spot.
    across = models.FloatField(null=True)
    down = models.FloatField(null=True)

    def get_absolute_url(self) -> str:
        return reverse("place", args=[self.pk])

    @property
    def spot(self) -> Spot | None:
        return None if self.across is None or self.down is None else (self.across, self.down)

    def is_reached(self, *, by_sea: bool) -> bool:
        """Whether a sea lane, or a road, can end here."""
        return self.terrain != (self.Terrain.INLAND if by_sea else self.Terrain.SEA)


class Road(models.Model):
    """A road or a sea lane. It runs both ways, and starts at the place with the lower id."""

    start = models.ForeignKey(Place, models.CASCADE, related_name="+")
    end = models.ForeignKey(Place, models.CASCADE, related_name="+")
    by_sea = models.BooleanField()
    days = models.DecimalField(max_digits=5, decimal_places=2)
    bends = models.JSONField(default=list)  # the spots that it is drawn through, from its start

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["start", "end", "by_sea"], name="one_way")]

    def __str__(self) -> str:
        return f"the {'sea lane' if self.by_sea else 'road'} between {self.start} and {self.end}"


class House(Named):
    # Kept through a change of name, so that old links and scripts still find the House.
    slug = models.SlugField(max_length=80, unique=True)
    # Landless outlaws have no region and no seat.
    region = models.ForeignKey(Region, models.PROTECT, null=True, related_name="houses")
    seat = models.ForeignKey("ledgers.Castle", models.SET_NULL, null=True, related_name="+")
    strength = models.PositiveSmallIntegerField()
    sea = models.PositiveSmallIntegerField()
    # Whatever makes a House calls `give_arms`, which fills in those of these that are blank.
    field_colour = models.CharField(max_length=7)
    charge_colour = models.CharField(max_length=7)
    division = models.CharField(max_length=20)
    sigil = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")
    holders = models.ManyToManyField(Member, related_name="houses")
    former_names = models.JSONField(default=list)
    head = models.ForeignKey("ledgers.Character", models.SET_NULL, null=True, related_name="+")
    heir = models.ForeignKey("ledgers.Character", models.SET_NULL, null=True, related_name="+")
    levy_cap = models.PositiveBigIntegerField(null=True)
    liege = models.ForeignKey("self", models.PROTECT, null=True, related_name="vassals")
    tax_percent = models.PositiveSmallIntegerField(default=0)
    notes = models.JSONField(default=dict)  # in staff's own columns
    is_hidden = models.BooleanField(default=False, db_index=True)  # its ledger, from outsiders
    is_extinct = models.BooleanField(default=False)

    class Meta(Named.Meta):
        constraints = [between("strength", 1, 5), between("sea", 1, 5)]

    def get_absolute_url(self) -> str:
        return reverse("house", args=[self.slug])

    @property
    def arms(self) -> Arms:
        return Arms(self.field_colour, self.charge_colour, self.division)

    @arms.setter
    def arms(self, arms: Arms) -> None:
        self.field_colour, self.charge_colour, self.division = arms

    @property
    def sigil_url(self) -> str | None:
        return self.sigil_id and picture_url(self.sigil_id)

    @property
    def levy_pool(self) -> int:
        pool = self.forces.filter(kind="pool").first()
        return pool.amounts.get("levy", 0) if pool else 0


class Veil(models.Model):
    """Hides what a topic posts and logs from all but staff and some Houses."""

    topic_id = models.BigIntegerField(unique=True)
    houses = models.ManyToManyField(House, related_name="+")


class HouseRequest(models.Model):
    """A member's wish to hold a House. It is deleted once staff have answered."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="house_requests")
    house = models.ForeignKey(House, models.CASCADE, related_name="requests")
    note = models.CharField(max_length=300, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["member", "house"], name="one_request")]

    def __str__(self) -> str:
        return f"{self.member}'s request for {self.house}"
