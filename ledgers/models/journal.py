from typing import Any, NoReturn

from django.db import models
from django.urls import reverse

from ledgers.models.forces import Force
from ledgers.models.movements import Movement
from ledgers.models.named import Named
from ledgers.models.realm import House
from ledgers.models.requests import Deal, Petition
from warroom.world.models import Signed


class Resource(models.TextChoices):
    """What the journal counts besides goods, which go by their slugs."""

    MEN = "men"
    SHIPS = "ships"
    LEVY = "levy", "Men unraised"
    SMALLFOLK = "smallfolk"
    CAPTIVES = "captives"
    DRAGONS = "dragons"
    # These two have no balance. Their entries change nothing, and say what happened.
    CHARACTERS = "characters"
    RECORD = "record"


class Cause(models.TextChoices):
    ADJUSTMENT = "adjustment", "Staff adjustment"
    MOVEMENT = "movement", "Troop movement"
    TRANSFER = "transfer", "Regrouping"
    BATTLE = "battle", "Battle"
    SIEGE = "siege", "Siege"
    HUNGER = "hunger", "Hunger"
    DAILY = "daily", "A day's food and yields"
    TRADE = "trade", "Goods sent"
    PURCHASE = "purchase", "Purchase"
    CORRECTION = "correction", "Correction"
    RANSOM = "ransom", "Ransom or exchange"
    RELEASE = "release", "Release"
    EXECUTION = "execution", "Execution"
    MUSTER = "muster", "Muster"
    DISBAND = "disband", "Disbanding"
    DUEL = "duel", "Duel"
    TOURNEY = "tourney", "Tourney"
    PLOT = "plot", "Plot"
    TAX = "tax", "Tax"
    PAYMENT = "payment", "Standing payment"
    UPKEEP = "upkeep", "Upkeep"
    DESERTION = "desertion", "Desertion"


# What the clock posts day after day. Journals show these only on request.
DAILY_CAUSES = (Cause.DAILY, Cause.TAX, Cause.PAYMENT, Cause.UPKEEP, Cause.DESERTION)


class Toll(models.TextChoices):
    """Marks the entries that count towards what a war has cost."""

    DEAD = "dead"  # or sunk, or shot down
    STARVED = "starved"
    CAPTURED = "captured"


class Good(Named):
    class Use(models.TextChoices):
        STORE = "store", "None: it is only kept and traded"
        SCORPION = "scorpion", "Shoots at dragons"
        ENGINE = "engine", "Adds its bonus to an assault"

    slug = models.SlugField(max_length=80, unique=True)
    use = models.CharField(max_length=10, choices=Use, default=Use.STORE)
    bonus = models.PositiveSmallIntegerField(default=0)
    shares_losses = models.BooleanField(default=False)  # with its army's men

    class Meta(Named.Meta):
        ordering = ["id"]

    def get_absolute_url(self) -> str:
        return reverse("goods")


class Stock(models.Model):
    """A balance: the sum of the journal's entries for one resource in one force."""

    force = models.ForeignKey(Force, models.PROTECT, related_name="stocks")
    resource = models.CharField(max_length=80)
    of_house = models.ForeignKey(House, models.PROTECT, null=True, related_name="+")  # captives'
    amount = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["force", "resource"], condition=models.Q(of_house=None), name="one_stock"
            ),
            models.UniqueConstraint(
                fields=["force", "resource", "of_house"], name="one_stock_of_captives"
            ),
        ]


class Posting(Signed):
    """Why a group of entries was made."""

    cause = models.CharField(max_length=20, choices=Cause)
    reason = models.TextField(blank=True)
    label = models.CharField(max_length=200, blank=True)
    url = models.CharField(max_length=200, blank=True)
    # What it is about. The first two are plain numbers, as the ledgers know nothing of battles.
    topic_id = models.BigIntegerField(null=True, db_index=True)
    engagement_id = models.BigIntegerField(null=True, db_index=True)
    movement = models.ForeignKey(Movement, models.PROTECT, null=True, related_name="+")
    deal = models.ForeignKey(Deal, models.PROTECT, null=True, related_name="+")
    petition = models.ForeignKey(Petition, models.PROTECT, null=True, related_name="+")
    # Whose ledger its label, address and reason tell of.
    house = models.ForeignKey(House, models.PROTECT, null=True, related_name="+", db_index=False)
    # Names what must be posted only once, such as one battle's losses.
    source = models.CharField(max_length=80, blank=True)
    revision = models.PositiveIntegerField(default=1)
    undone_by = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["source", "revision"], condition=~models.Q(source=""), name="posted_once"
            )
        ]


class Imprint(models.Model):
    """A change that a posting made to something with no balance, kept so that it can be undone."""

    posting = models.ForeignKey(Posting, models.PROTECT, related_name="imprints")
    model = models.CharField(max_length=20)
    row_id = models.BigIntegerField()
    before = models.JSONField()
    after = models.JSONField()


def _append_only(*args: Any, **kwargs: Any) -> NoReturn:
    raise TypeError("The journal is append-only. Post a correcting entry instead.")


_DEED = models.Q(is_daily=False)


class EntryQuerySet(models.QuerySet["Entry"]):
    update = delete = _append_only


class Entry(models.Model):
    # Handed out under the write lock, so that entries commit in this order.
    seq = models.BigIntegerField(primary_key=True)
    posting = models.ForeignKey(Posting, models.PROTECT, related_name="entries")
    house = models.ForeignKey(House, models.PROTECT, related_name="entries", db_index=False)
    force = models.ForeignKey(
        Force, models.PROTECT, null=True, related_name="entries", db_index=False
    )
    resource = models.CharField(max_length=80)
    of_house = models.ForeignKey(House, models.PROTECT, null=True, related_name="+")
    change = models.BigIntegerField()
    balance = models.PositiveBigIntegerField(null=True)
    detail = models.TextField(blank=True)
    # A force of another House that the detail names, and the detail without that name.
    other_force = models.ForeignKey(
        Force, models.PROTECT, null=True, related_name="+", db_index=False
    )
    veiled_detail = models.TextField(blank=True)
    # For a note: the earlier one that a correction takes back.
    undoes = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    toll = models.CharField(max_length=10, choices=Toll, blank=True)
    # The posting's cause says so too. Here an index can skip the many daily entries.
    is_daily = models.BooleanField(default=False)

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["seq"]
        indexes = [
            models.Index(fields=["house", "seq"]),
            models.Index(fields=["force", "seq"]),
            # Partial, so that a day's thousands of entries need not be written into them.
            models.Index(fields=["house", "seq"], condition=_DEED, name="deeds_of_houses"),
            models.Index(fields=["seq"], condition=_DEED, name="deeds"),
            models.Index(
                fields=["resource", "force", "seq"],
                condition=models.Q(resource="men") | models.Q(resource="ships"),
                name="sizes_of_forces",  # for the map's replay
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(force_insert=True)

    delete = _append_only
