from django.db import models

from ledgers.cartography.frames import Frame
from ledgers.cartography.land import Land
from ledgers.models.economy import Day
from ledgers.models.forces import Force
from ledgers.models.movements import Movement
from ledgers.models.realm import Place
from warroom.pictures.models import Picture


class Map(models.Model):
    """The realm's one map. It has no row until staff first change it."""

    left = models.FloatField(default=0)
    top = models.FloatField(default=0)
    width = models.FloatField(default=1000)
    height = models.FloatField(default=1400)
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")
    land_data = models.JSONField(null=True)  # with none, land is drawn round the places
    # The scale: days from the west edge to the east. With none, it is read off the roads.
    march_days = models.FloatField(null=True)
    sail_days = models.FloatField(null=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_map")]

    @classmethod
    def load(cls) -> "Map":
        return cls.objects.select_related("picture").first() or cls(pk=1)

    @property
    def frame(self) -> Frame:
        return Frame(self.left, self.top, self.width, self.height)

    @frame.setter
    def frame(self, frame: Frame) -> None:
        self.left, self.top = frame.left, frame.top
        self.width, self.height = frame.width, frame.height

    def keep_the_pace_in(self, frame: Frame) -> None:
        """Before the edges move to `frame`'s, since the scale is in days from edge to edge."""
        growth = frame.width / self.width
        self.march_days = self.march_days and self.march_days * growth
        self.sail_days = self.sail_days and self.sail_days * growth

    @property
    def land(self) -> Land | None:
        return Land.model_validate(self.land_data) if self.land_data else None


class Turning(models.Model):
    """Where a movement was when it was last recalled or redirected. The map goes on from there."""

    movement = models.OneToOneField(Movement, models.CASCADE, related_name="+")
    after = models.DurationField()  # from its setting out, which a pause moves
    # It was this share of the way between two places, facing the second.
    behind = models.ForeignKey(Place, models.PROTECT, related_name="+")
    ahead = models.ForeignKey(Place, models.PROTECT, related_name="+")
    share = models.FloatField()


class Footprint(models.Model):
    """Where a force was as a day ended. It holds until that force's next one.

    The journal has a force's size on any day, but not its whereabouts.
    """

    force = models.ForeignKey(Force, models.CASCADE, related_name="+", db_index=False)
    day = models.ForeignKey(Day, models.CASCADE, related_name="+", db_index=False)
    # Where it stood, or the last place that it had passed. None once it is disbanded.
    place = models.ForeignKey(Place, models.PROTECT, null=True, related_name="+", db_index=False)
    aboard = models.ForeignKey(Force, models.CASCADE, null=True, related_name="+", db_index=False)
    holds_castle = models.BooleanField(default=False)
    # On its way: the next place, and how far it had come towards it, from 0 to 1.
    movement = models.ForeignKey(
        Movement, models.CASCADE, null=True, related_name="+", db_index=False
    )
    towards = models.ForeignKey(Place, models.PROTECT, null=True, related_name="+", db_index=False)
    share = models.FloatField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["force", "day"], name="one_footprint")]
