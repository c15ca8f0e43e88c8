"""What staff keep beside the ledgers: columns of their own, invitations and batches."""

from datetime import timedelta
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from ledgers.models.characters import Character
from ledgers.models.journal import Posting
from ledgers.models.realm import House
from warroom.accounts.models import Member

MAX_OWN_COLUMNS = 30  # for Houses, and as many for characters
LONGEST_COLUMN_NAME = 40
LONGEST_NOTE = 300
INVITATION_LASTS = timedelta(days=14)


class OwnColumn(models.Model):
    """Its values are in the `notes` of each House or character."""

    class Of(models.TextChoices):
        HOUSES = "houses"
        CHARACTERS = "characters"

    class Visibility(models.TextChoices):
        PUBLIC = "public", "Public: whoever can see the House or character"
        PRIVATE = "private", "Private: staff, and the House's holders or the character's player"
        HIDDEN = "hidden", "Hidden: staff alone"

    of = models.CharField(max_length=10, choices=Of)
    name = models.CharField(max_length=LONGEST_COLUMN_NAME)
    visibility = models.CharField(max_length=10, choices=Visibility)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["of", "name"], name="one_own_column")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("own-columns")

    @classmethod
    def kind_for(cls, row: House | Character) -> str:
        return cls.Of.HOUSES if isinstance(row, House) else cls.Of.CHARACTERS

    @property
    def slot(self) -> str:
        """Its key in `notes`, which a new name leaves alone."""
        return f"column-{self.pk}"

    @property
    def is_public(self) -> bool:
        return self.visibility == self.Visibility.PUBLIC


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> Self:
        return self.filter(taken_by=None, expires_at__gt=timezone.now(), house__is_extinct=False)


class Invitation(models.Model):
    """A House's latest link, which seats one member."""

    house = models.OneToOneField(House, models.CASCADE, related_name="+")
    player = models.CharField(max_length=150, blank=True)  # whom staff mean to send it to
    nonce = models.CharField(max_length=16, unique=True)
    expires_at = models.DateTimeField()
    taken_by = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["house__key"]

    def __str__(self) -> str:
        return f"the invitation to {self.house}"

    def get_absolute_url(self) -> str:
        return reverse("invitations")

    @property
    def key(self) -> str:
        """Signed with the site's secret, so the database alone does not give it."""
        signature = salted_hmac("invitation", self.nonce, algorithm="sha256").hexdigest()
        return self.nonce + signature[:32]

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()


class HouseBatch(models.Model):
    """One change to many Houses. Its posting says who made it, why, and whether it is undone."""

    posting = models.OneToOneField(Posting, models.PROTECT, related_name="+")
    summary = models.TextField()  # for staff: it may tell of hidden ledgers

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"batch {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("posting", args=[self.posting_id])
