"""Which certificates the site trusts when it calls out."""

import ssl
from functools import cached_property

import certifi
from django.core.mail.backends.smtp import EmailBackend


def client_context() -> ssl.SSLContext:
    """The system's roots, and certifi's, since python.org's Mac build sees none of the former."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


class MailBackend(EmailBackend):
    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        return client_context()
