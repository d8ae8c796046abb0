import secrets
import unicodedata
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from quizgen.accounts.models import Invitation, User


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=80, widget=forms.TextInput({"autocomplete": "name"}), **kwargs)

    def to_python(self, value: Any) -> str:
        spaced = " ".join(str(value or "").split())
        return "".join(
            char for char in spaced if unicodedata.category(char) not in ("Cc", "Cf", "Cn")
        ).strip()


class LoginForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That username and password do not match. Check both and try again."),
    }

    def clean_username(self) -> str:
        typed = self.cleaned_data["username"]
        return User.objects.filter(username__iexact=typed).values_list("username", flat=True).first() or typed


class NameForm(forms.ModelForm):
    name = NameField(label=_("Your name"))

    class Meta:
        model = User
        fields = ("name",)

    def clean_name(self) -> str:
        if self.instance.pk and self.cleaned_data["name"] != self.instance.name:
            self.instance.renamed_at = timezone.now()
        return self.cleaned_data["name"]


class AccountForm(NameForm, UserCreationForm):
    """Makes an account, or turns a guest into one."""

    class Meta(UserCreationForm.Meta):
        model = User
        fields = ("name", "username")
        help_texts = {"username": _("For logging in. No spaces.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["username"] = ""
        self.instance.is_guest = False
        self.fields["username"].widget.attrs.pop("autofocus")
        self.fields["password1"].help_text = _(
            "At least 8 characters. Not only digits, and not a common one."
        )
        self.fields["password2"].help_text = ""


class GuestForm(forms.Form):
    name = NameField(label=_("Your name"))
    visit = forms.CharField(widget=forms.HiddenInput, initial=secrets.token_urlsafe, required=False)

    def save(self, browser: str) -> User:
        """The same form sent twice from one browser, as by a double click, gives the same guest."""
        name = self.cleaned_data["name"]
        visit = self.cleaned_data["visit"] or secrets.token_urlsafe()
        identity = salted_hmac("guest", f"{browser} {visit} {name}", algorithm="sha256").hexdigest()[:32]
        defaults = {"name": name, "is_guest": True, "password": f"!{secrets.token_urlsafe()}"}
        # No chosen username can hold a colon.
        return User.objects.get_or_create(username=f"guest:{identity}", defaults=defaults)[0]


class InvitationForm(forms.ModelForm):
    name = NameField(label=_("Name"))
    role = forms.ChoiceField(
        label=_("Role"), choices=[(role.value, role.label) for role in (User.Role.TEACHER, User.Role.ADMIN)]
    )

    class Meta:
        model = Invitation
        fields = ("name", "role")
