from django.contrib.auth.models import AbstractUser
from django.db import models


class Member(AbstractUser):
    # Only the demo's own accounts may sign in with one click.
    is_demo = models.BooleanField(default=False)

    class Meta:
        ordering = ["username"]


class Token(models.Model):
    """An API token. Only its digest is kept, and enough of its start to tell it from others."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    prefix = models.CharField(max_length=12)
    digest = models.CharField(max_length=64, unique=True)
    is_read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]


class SetupLink(models.Model):
    """The one-time link that makes the first staff account."""

    digest = models.CharField(max_length=64, unique=True)
