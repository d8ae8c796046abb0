"""A user's error in the language of the page."""

from django.utils.translation import gettext

from common.errors import UserError


def translated(error: UserError) -> str:
    return gettext(error.template) % error.values
