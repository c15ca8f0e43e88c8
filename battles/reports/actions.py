from typing import Any

from django import forms
from django.urls import reverse

from battles.models import Topic
from battles.posts.splitting import MIN_LIMIT
from battles.posts.styles import STYLES
from battles.reports.contacts import pass_over_contacts
from battles.reports.feed import start_message
from warroom.notices import webhooks
from warroom.notices.models import Delivery, Forum, Webhook
from warroom.notices.services import describe_forum
from warroom.web.actions import Done, StaffAction, Subject
from warroom.web.fields import Name, Number, Pick


class _OutboxAction(StaffAction[Subject]):
    def back_url(self) -> str:
        return reverse("outbox")


class _WithAddress(_OutboxAction[Subject]):
    # A password box is never filled in again, even when the form is refused.
    address = forms.CharField(
        label="Webhook URL",
        max_length=450,
        widget=forms.PasswordInput(attrs={"autocomplete": "off"}),
        help_text="In Discord: Edit Channel, Integrations, Webhooks. It is never shown again.",
    )
    thread = forms.RegexField(
        r"^[0-9]{1,20}\Z",
        label="Thread ID",
        required=False,
        strip=True,
        help_text="To post in a thread. A forum channel needs one.",
        error_messages={"invalid": "A thread's ID is all digits."},
    )

    def full_address(self, data: dict[str, Any]) -> str:
        address: str = data["address"]
        if not data["thread"]:
            return address
        return f"{address.partition('?')[0]}?thread_id={data['thread']}"


def _tick(label: str, help_text: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, help_text=help_text)


class _WithBattles(_OutboxAction[Subject]):
    # With no initial value, a page offers the first choice, and a program that leaves it out
    # gets every turn, as it did before there was a choice.
    battles = forms.ChoiceField(
        label="Battles and sieges",
        choices=Webhook.Battles.choices,
        required=False,
        help_text="The one message has a picture, and is edited as the fight goes on.",
    )


class _WithNews(_WithBattles[Subject]):
    marches = _tick("Marches", "As each sets out and arrives.")
    contacts = _tick("Contacts", "When forces of different Houses meet.")
    tourneys = _tick("Tourneys", "As each is announced and won.")
    chronicle = _tick("The week's chronicle", "Each Monday.")
    desk = _tick(
        "The staff desk's queue",
        "For a channel that only staff can read. It shows what only staff may see: "
        "secret marches, hidden battles and ledgers, and plots.",
    )


def _news_in(data: dict[str, Any]) -> list[str]:
    return [kind.value for kind in Delivery.CHOSEN if data.get(kind)]


class _Connect(_WithAddress[Subject], _WithBattles[Subject]):
    button = "Connect"
    field_order = ["name", "address", "thread", "battles"]

    name = Name(help_text="To tell it from others, such as the channel's name.")

    def perform(self, data: dict[str, Any]) -> Done:
        webhook = webhooks.connect(
            actor=self.actor,
            name=data["name"],
            address=self.full_address(data),
            topic_id=getattr(self.subject, "pk", None),
            battles=data["battles"] or Webhook.Battles.EVERY_TURN,
            news=_news_in(data),
        )
        if data.get("contacts"):
            pass_over_contacts(webhook)
        if isinstance(self.subject, Topic) and webhook.battles == Webhook.Battles.ONE_MESSAGE:
            start_message(webhook, self.subject)
        return Done("Connected. What happens from now on is posted.", self.back_url(), webhook.pk)


class ConnectWebhook(_Connect[None], _WithNews[None]):
    """The channel gets the news that you choose. Only the staff desk's tells of what is hidden."""

    route = "webhooks/new/"
    heading = "Post the world's news to Discord"


class ConnectTopicWebhook(_Connect[Topic]):
    """The channel gets this topic's news, even while it is hidden."""

    route = "topics/<int:pk>/webhooks/new/"
    model = Topic
    heading = "Post {subject} to Discord"


class ChooseNews(_WithNews[Webhook]):
    """What you turn on is told from now on. Only the staff desk's tells of what is hidden."""

    route = "webhooks/<int:pk>/news/"
    model = Webhook
    heading = "Choose the news for {subject}"

    def prepare(self) -> None:
        self.initial |= {"battles": self.subject.battles, **dict.fromkeys(self.subject.news, True)}
        for kind in Delivery.CHOSEN if self.subject.topic_id else ():
            del self.fields[kind]

    def perform(self, data: dict[str, Any]) -> Done:
        webhook, had_contacts = self.subject, Delivery.Kind.CONTACTS in self.subject.news
        battles = data["battles"] or webhook.battles
        webhooks.choose_news(
            actor=self.actor, webhook=webhook, battles=battles, news=_news_in(data)
        )
        if data.get("contacts") and not had_contacts:
            pass_over_contacts(webhook)
        return Done("Saved.", self.back_url())


class ReplaceWebhook(_WithAddress[None]):
    """Posts that are waiting go to the new address."""

    route = "webhooks/address/"
    heading = "Give a webhook a new address"
    field_order = ["webhook"]

    webhook = Pick(Webhook.objects.all())

    def perform(self, data: dict[str, Any]) -> Done:
        address = self.full_address(data)
        webhooks.replace_address(actor=self.actor, webhook=data["webhook"], address=address)
        return Done("The address is saved.", self.back_url())


class RemoveWebhook(_OutboxAction[None]):
    """Its address is forgotten, and posts that are waiting for it are never sent."""

    route = "webhooks/remove/"
    heading = "Remove a webhook"
    button = "Remove"

    webhook = Pick(Webhook.objects.all())

    def perform(self, data: dict[str, Any]) -> Done:
        webhooks.disconnect(actor=self.actor, **data)
        return Done("The webhook is removed.", self.back_url())


class _OnStuckPost(_OutboxAction[None]):
    delivery = Pick(
        Delivery.objects.filter(state__in=Delivery.STUCK).select_related("webhook"), label="Post"
    )


class ResendPost(_OnStuckPost):
    """Look in the channel first: a post that did arrive would show twice."""

    route = "outbox/resend/"
    heading = "Send a post again"
    button = "Resend"

    def perform(self, data: dict[str, Any]) -> Done:
        webhooks.resend(actor=self.actor, **data)
        return Done("It will be sent again in a few seconds.", self.back_url())


class SkipPost(_OnStuckPost):
    """The posts that wait behind it go on."""

    route = "outbox/skip/"
    heading = "Skip a post"
    button = "Skip"

    def perform(self, data: dict[str, Any]) -> Done:
        webhooks.skip(actor=self.actor, **data)
        return Done("It is skipped.", self.back_url())


class DescribeForum(_OutboxAction[None]):
    """Members are offered this style first, and a long post is split to fit the limit."""

    route = "posts/settings/"
    heading = "Your forum's posts"

    style = forms.ChoiceField(choices=[(name, style.label) for name, style in STYLES.items()])
    post_limit = Number(
        label="Characters in one post",
        required=False,
        min_value=MIN_LIMIT,
        max_value=1_000_000,
        help_text="Leave it empty for each forum's usual limit.",
    )

    def prepare(self) -> None:
        self.start_from(Forum.load())

    def perform(self, data: dict[str, Any]) -> Done:
        describe_forum(actor=self.actor, **data)
        return Done("Saved.", self.back_url())
