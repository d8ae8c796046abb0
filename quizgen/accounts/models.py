from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    class Role(models.TextChoices):
        ADMIN = "admin", _("Admin")
        TEACHER = "teacher", _("Teacher")
        LEARNER = "learner", _("Learner")

    role = models.CharField(max_length=10, choices=Role, default=Role.LEARNER)
    name = models.CharField(_("name"), max_length=80, blank=True)

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def is_admin(self) -> bool:
        return self.role == self.Role.ADMIN

    @property
    def teaches(self) -> bool:
        """Whoever installs the app is often its only teacher, so an admin has a teacher's desk too."""
        return self.role in (self.Role.ADMIN, self.Role.TEACHER)
