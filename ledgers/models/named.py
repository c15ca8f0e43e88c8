from typing import Any

from django.db import models

from warroom.core.text import name_key as name_key


class Named(models.Model):
    name = models.CharField(max_length=60)
    key = models.TextField(unique=True, editable=False)

    class Meta:
        abstract = True
        ordering = ["key"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = name_key(self.name)
        super().save(*args, **kwargs)


def between(field: str, least: int, most: int) -> models.CheckConstraint:
    condition = models.Q(**{f"{field}__range": (least, most)})
    return models.CheckConstraint(condition=condition, name=f"%(class)s_{field}_in_range")
