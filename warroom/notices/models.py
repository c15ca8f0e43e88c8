from datetime import datetime

from django.db import models
from django.utils import timezone

from warroom.accounts.models import Member


class Notice(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="notices")
    text = models.TextField()
    url = models.CharField(max_length=200)
    key = models.CharField(max_length=60, blank=True)  # the next with this key replaces it
    at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)
    mail_at = models.DateTimeField(null=True, db_index=True)  # set until it has been mailed

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["member", "is_read"]), models.Index(fields=["key"])]


class MailWish(models.Model):
    """A member who wants notices by e-mail too."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="mail_wish")


class Forum(models.Model):
    """What staff have said of their forum's posts. There is one row at most."""

    style = models.CharField(max_length=20, default="bbcode")
    post_limit = models.PositiveIntegerField(null=True)

    @classmethod
    def load(cls) -> "Forum":
        return cls.objects.first() or cls(pk=1)


class Webhook(models.Model):
    class Battles(models.TextChoices):
        ONE_MESSAGE = "one_message", "One message, then the result"
        EVERY_TURN = "every_turn", "A message for every turn"
        NONE = "none", "No battles"

    name = models.CharField(max_length=60)
    address = models.CharField(max_length=500)  # a password: only the outbox reads it
    topic_id = models.BigIntegerField(null=True)  # None for the whole world
    battles = models.CharField(max_length=11, choices=Battles, default=Battles.EVERY_TURN)
    news = models.JSONField(default=dict)  # when each of `Delivery.CHOSEN` was turned on
    is_gone = models.BooleanField(default=False)  # Discord no longer knows it
    rests_until = models.DateTimeField(null=True)  # Discord's rate limit is spent till then
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def since(self, kind: str) -> datetime:
        return datetime.fromisoformat(self.news[kind])

    @property
    def gets(self) -> list[str]:
        battles = {"one_message": ["Battles"], "every_turn": ["Every turn"]}.get(self.battles, [])
        return [*battles, *(it.label for it in Delivery.CHOSEN if it in self.news)]


class Delivery(models.Model):
    """One message in the outbox."""

    class State(models.TextChoices):
        WAITING = "waiting", "Waiting"
        SENDING = "sending", "Being sent"
        SENT = "sent", "Sent"
        FAILED = "failed", "Failed"
        UNKNOWN = "unknown", "May have arrived"
        DROPPED = "dropped", "Dropped"

    class Kind(models.TextChoices):
        """A post with a kind is drawn as it is sent. One with none has its text from the start."""

        BATTLE = "battle"
        RESULT = "result"
        MARCHES = "marches"
        CONTACTS = "contacts"
        TOURNEYS = "tourneys"
        CHRONICLE = "chronicle", "The week's chronicle"
        DESK = "desk", "The staff desk"
        DIRECT = "direct"

    STUCK = (State.FAILED, State.UNKNOWN)
    UNSENT = (State.WAITING, State.SENDING, *STUCK)
    CHOSEN = (Kind.MARCHES, Kind.CONTACTS, Kind.TOURNEYS, Kind.CHRONICLE, Kind.DESK)

    # One or the other.
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, related_name="deliveries")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="deliveries")
    topic_id = models.BigIntegerField(null=True)
    kind = models.CharField(max_length=10, choices=Kind, blank=True)
    key = models.CharField(max_length=60, blank=True)  # names news that is told only once
    edition = models.TextField(blank=True)  # stands for what it should now say
    text = models.TextField()
    message_id = models.CharField(max_length=20, blank=True)  # Discord's, once it is there
    doubted_at = models.DateTimeField(null=True)  # the first try that may have arrived
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    failures = models.PositiveSmallIntegerField(default=0)
    # The next try; or, while it is being sent, when its sender is taken for dead.
    due_at = models.DateTimeField(default=timezone.now)
    problem = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["webhook", "state"]),
            models.Index(fields=["webhook", "key"]),
            models.Index(fields=["state"]),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["webhook", "kind", "key"],
                condition=~models.Q(kind="") & ~models.Q(key=""),
                name="told_once",
            ),
            models.UniqueConstraint(fields=["member", "key"], name="one_direct_message"),
        ]

    def __str__(self) -> str:
        return f"Post {self.pk}, to {self.webhook}"
