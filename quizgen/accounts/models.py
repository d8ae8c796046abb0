import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.tokens import default_token_generator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    class Role(models.TextChoices):
        ADMIN = "admin", _("Admin")
        TEACHER = "teacher", _("Teacher")
        LEARNER = "learner", _("Learner")

    role = models.CharField(max_length=10, choices=Role, default=Role.LEARNER)
    name = models.CharField(_("name"), max_length=80, blank=True)
    # A guest gave only a name. The browser's session is the sole way in, so a name opens nobody's history.
    is_guest = models.BooleanField(default=False)
    renamed_at = models.DateTimeField(null=True)
    # Lets what stands in for a session, such as an attempt's ticket, end with the password as a session does.
    password_changes = models.PositiveIntegerField(default=0)
    erasure_asked_at = models.DateTimeField(null=True)
    # Of the code on their log-in slip, which serves until they have a password.
    slip_digest = models.CharField(max_length=64, default="", db_index=True)

    def __str__(self) -> str:
        return self.name or self.username

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password)
        self.password_changes += 1
        self.slip_digest = ""

    @property
    def chosen_username(self) -> str:
        """Empty for a guest and for a learner from a roster. No chosen username can hold a colon."""
        return "" if self.is_guest or ":" in self.username else self.username

    @property
    def handle(self) -> str:
        """Tells namesakes apart, in the same way on every page. No username can hold a "#"."""
        return self.chosen_username or f"#{self.pk}"

    @property
    def is_admin(self) -> bool:
        return self.role == self.Role.ADMIN

    @property
    def teaches(self) -> bool:
        """Whoever installs the app is often its only teacher, so an admin has a teacher's desk too."""
        return self.role in (self.Role.ADMIN, self.Role.TEACHER)

    def reset_path(self) -> str:
        """A link for choosing a new password. It ends with the next log-in or change of password."""
        identity = urlsafe_base64_encode(str(self.pk).encode())
        return reverse("accounts:reset", args=[identity, default_token_generator.make_token(self)])


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(expires_at__gt=timezone.now())


class Invitation(models.Model):
    LIFETIME = timedelta(days=7)

    name = models.CharField(_("name"), max_length=80)
    role = models.CharField(_("role"), max_length=10, choices=User.Role, default=User.Role.TEACHER)
    token_digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def issue(self) -> str:
        """Saves the invitation and returns its link's path, which cannot be had again."""
        token = secrets.token_urlsafe(24)
        self.token_digest = digest(token)
        self.expires_at = timezone.now() + self.LIFETIME
        self.save()
        return reverse("accounts:invitation", args=[token])


class OpenSignUp(models.Model):
    """While there is one, anybody who can reach the site may make a learner's account."""

    since = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.since)


class Failure(models.Model):
    """A wrong password or code, kept for as long as the throttle counts it."""

    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
