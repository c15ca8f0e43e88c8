from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models

from warroom.accounts.names import outline_of


def unlike_deleted_names(username: str) -> None:
    """The old records still carry those names, and their owners are not here to object."""
    deleted = Member.objects.filter(is_active=False).values_list("username", flat=True)
    if outline_of(username) in map(outline_of, deleted):
        raise ValidationError("A deleted account had this name, or one very like it.")


class Member(AbstractUser):
    """A deleted account stays as an inactive row that holds nothing but its name."""

    username = models.CharField(
        max_length=150,
        unique=True,
        help_text="Letters, digits and @ . + - _ only.",
        validators=[AbstractUser.username_validator, unlike_deleted_names],
        error_messages={"unique": "A user with that username already exists."},
    )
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


class ResetLink(models.Model):
    """A link from staff that sets a member's password. Only the digest of its key is kept."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    # Of the stored password hash, so that any change of password ends the link.
    password_digest = models.CharField(max_length=64)
    expires_at = models.DateTimeField()
