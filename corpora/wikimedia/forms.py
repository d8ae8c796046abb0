from django import forms
from django.utils.translation import gettext_lazy as _

from corpora import names
from corpora.forms import as_form_error
from corpora.models import NAME_LENGTH, Corpus
from corpora.wikimedia import service


class ContactForm(forms.Form):
    contact = forms.CharField(
        label=_("Your email or web address"),
        max_length=200,
        help_text=_("Wikimedia asks every program for a contact. It is sent with each request."),
    )

    def clean_contact(self) -> str:
        with as_form_error():
            return service.check_contact(self.cleaned_data["contact"])


class DumpForm(ContactForm):
    name = forms.CharField(label=_("Name of the corpus"), max_length=NAME_LENGTH)
    field_order = ["name"]

    def clean_name(self) -> str:
        with as_form_error():
            return names.check(self.cleaned_data["name"], Corpus)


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
    field_order = ["category", "depth", "max_articles", "name"]
