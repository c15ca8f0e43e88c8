from django.db import models
from django.urls import reverse

from ledgers.models import House
from ledgers.models.named import Named


class War(Named):
    """A group of topics, and the two camps that fight them."""

    story = models.TextField(blank=True)
    first_camp = models.CharField(max_length=60)
    second_camp = models.CharField(max_length=60)
    first_houses = models.ManyToManyField(House, related_name="+")
    second_houses = models.ManyToManyField(House, related_name="+")

    def get_absolute_url(self) -> str:
        return reverse("war", args=[self.pk])
