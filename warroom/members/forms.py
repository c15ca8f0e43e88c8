"""Forms that carry a secret. None is an Action, whose input and answer leave a receipt."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from warroom.accounts.models import Member
from warroom.accounts.services import owner_of_reset_key
from warroom.accounts.viewer import signed_in
from warroom.core.errors import Refusal
from warroom.web.fields import Reason


def password_field(label: str, autocomplete: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget)


def require_name(typed: str, member: Member) -> None:
    if typed.casefold() != member.username.casefold():
        raise forms.ValidationError(f"Type {member}, or cancel.")


class IssueLinkForm(forms.Form):
    reason = Reason()


class NewPasswordForm(forms.Form):
    link = forms.CharField(
        label="The link that staff gave you",
        max_length=500,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    password1 = password_field("New password", "new-password")
    password2 = password_field("New password, again", "new-password")

    def clean_link(self) -> str:
        """To its key."""
        key: str = self.cleaned_data["link"].rpartition("#")[2]
        try:
            self.member = owner_of_reset_key(key)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        return key

    def clean(self) -> None:
        if self.errors:
            return
        password = self.cleaned_data["password1"]
        if password != self.cleaned_data["password2"]:
            self.add_error("password2", "The two passwords differ.")
        try:
            validate_password(password, self.member)
        except forms.ValidationError as error:
            self.add_error("password1", error)


class LeavingForm(forms.Form):
    """Asks for the password, or for the name from a member who has no password."""

    name = forms.CharField(label="Type your name to confirm", max_length=150)
    password = password_field("Your password", "off")

    def __init__(self, request: HttpRequest, data: Any) -> None:
        super().__init__(data)
        self.request, self.member = request, signed_in(request)
        del self.fields["name" if self.member.has_usable_password() else "password"]

    def clean_name(self) -> None:
        require_name(self.cleaned_data["name"], self.member)

    def clean_password(self) -> None:
        # Through allauth, so that a wrong guess counts against the limit on signing in.
        typed = {"username": self.member.username, "password": self.cleaned_data["password"]}
        if get_adapter().authenticate(self.request, **typed) != self.member:
            raise forms.ValidationError("That is not your password.")
