"""Where allauth's defaults do not suit the site."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest

from warroom.world.models import World

_SAYS_IT_WAS_SENT = "account/messages/email_confirmation_sent.txt"
_NOT_SENT = (
    "The site could not send the e-mail that confirms your address. "
    "Ask for it again later, under E-mail on your account's page."
)

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def get_client_ip(self, request: HttpRequest) -> str:
        try:
            return str(super().get_client_ip(request))
        except ImproperlyConfigured:
            logger.warning("WARROOM_PROXIES is more than the addresses in X-Forwarded-For.")
            return str(request.META["REMOTE_ADDR"])

    def format_email_subject(self, subject: str) -> str:
        return " ".join(f"{World.load().name}: {subject}".split())

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        domain = urlsplit(self.request.build_absolute_uri("/")).netloc
        site = {"name": World.load().name, "domain": domain}
        super().send_mail(template_prefix, email, context | {"current_site": site})

    def send_confirmation_mail(self, request: Any, emailconfirmation: Any, signup: bool) -> None:
        """The account or the address is saved by now, and works unconfirmed."""
        try:
            super().send_confirmation_mail(request, emailconfirmation, signup)
        except OSError as error:
            logger.warning("Could not mail a confirmation: %s", error)
            messages.error(request, _NOT_SENT)
            request.confirmation_failed = True

    def add_message(
        self, request: Any, level: int, message_template: str | None = None, *more: Any, **rest: Any
    ) -> None:
        if not (message_template == _SAYS_IT_WAS_SENT and hasattr(request, "confirmation_failed")):
            super().add_message(request, level, message_template, *more, **rest)
