from django import forms
from django.utils.translation import gettext_lazy as _

from common.errors import UserError
from common.messages import translated
from corpora import names
from corpora.models import NAME_LENGTH, Corpus
from corpora.wikimedia import service


class DumpForm(forms.Form):
    name = forms.CharField(label=_("Name of the corpus"), max_length=NAME_LENGTH)
    contact = forms.CharField(
        label=_("Your email or web address"),
        max_length=200,
        help_text=_("Wikimedia asks every program for a contact. It is sent with each request."),
    )

    def clean_name(self) -> str:
        try:
            return names.check(self.cleaned_data["name"], Corpus)
        except UserError as error:
            raise forms.ValidationError(translated(error)) from error

    def clean_contact(self) -> str:
        try:
            return service.check_contact(self.cleaned_data["contact"])
        except UserError as error:
            raise forms.ValidationError(translated(error)) from error


class CategoryForm(DumpForm):
    category = forms.CharField(
        label=_("Category"),
        max_length=255,
        widget=forms.TextInput({"lang": "ja", "placeholder": "日本の食文化"}),
    )
    depth = forms.IntegerField(
        label=_("Depth"),
        min_value=0,
        max_value=service.MAX_DEPTH,
        initial=service.DEFAULT_DEPTH,
        help_text=_("0 is the category alone. Hidden categories are not entered."),
    )
    max_articles = forms.IntegerField(
        label=_("Most articles to fetch"),
        min_value=1,
        max_value=service.MAX_ARTICLES,
        initial=service.DEFAULT_ARTICLES,
        help_text=_("Those nearest the category come first."),
    )
    field_order = ["category", "depth", "max_articles"]
