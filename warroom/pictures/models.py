from django.db import models
from django.urls import reverse

WHOLE = "whole"  # the name of the copy that every picture has
FACE = "face"  # a portrait's small square


def picture_url(digest: str, name: str = WHOLE) -> str:
    return reverse("picture", args=[digest, name])


class Picture(models.Model):
    """Never changed, and has one owner. The key is all that its address needs."""

    digest = models.CharField(max_length=32, primary_key=True)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    # Of tiles, if it has any. Level 0 fits in one, and each doubles it up to the full size.
    levels = models.PositiveSmallIntegerField(default=0)

    @property
    def overview_url(self) -> str:
        return picture_url(self.digest)

    @property
    def tile_url(self) -> str:
        """A template for Leaflet."""
        return picture_url(self.digest, "z-x-y").replace("z-x-y", "{z}-{x}-{y}")


class Part(models.Model):
    """One WebP file: a tile, or a copy of the whole picture."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="parts", db_index=False)
    name = models.CharField(max_length=20)
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "name"], name="one_part")]
