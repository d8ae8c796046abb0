from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from common.errors import UserError
from common.messages import translated
from corpora import names, rules
from corpora.models import NAME_LENGTH, Corpus
from jobs.inbox import FilesForm


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise forms.ValidationError(translated(error)) from error


class ImportForm(FilesForm):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)

    def clean_name(self) -> str:
        with as_form_error():
            return names.check(self.cleaned_data["name"], Corpus)


class TablesForm(FilesForm):
    """The import form as it is sent to read only the tree, for which no name is needed."""

    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH, required=False)


class LinesField(forms.CharField):
    def __init__(self, rows: int, **kwargs: Any) -> None:
        widget = forms.Textarea({"rows": rows, "lang": "ja", "spellcheck": "false"})
        super().__init__(required=False, max_length=20_000, widget=widget, **kwargs)

    def prepare_value(self, value: Any) -> str:
        return "\n".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, super().clean(value).splitlines()))))


class CategoriesForm(forms.Form):
    include = LinesField(
        3, label=_("Include"), help_text=_("One category a line. Leave it empty for every article.")
    )
    exclude = LinesField(2, label=_("Exclude"), help_text=_("These categories are not entered."))
    depth = forms.IntegerField(
        label=_("Depth (0: top only)"),
        required=False,
        min_value=0,
        max_value=rules.MAX_DEPTH,
        widget=forms.NumberInput({"placeholder": _("No limit")}),
    )

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            with as_form_error():
                self.limit()
        return self.cleaned_data

    @classmethod
    def typed(cls, values: QueryDict) -> dict[str, str]:
        """What was typed, to fill the form in again once the tree has been read."""
        return {name: str(values[name]) for name in cls.base_fields if values.get(name)}

    def limit(self) -> dict[str, Any]:
        return rules.limit_of(**self.cleaned_data)


class RulesForm(CategoriesForm):
    sample = forms.FloatField(
        label=_("Random share (%)"), required=False, initial=100, min_value=0, max_value=100
    )
    seed = forms.IntegerField(
        label=_("Seed"), required=False, initial=0, min_value=0, max_value=rules.MAX_SEED
    )
    hidden = forms.BooleanField(label=_("Enter hidden categories"), required=False)
    maintenance = forms.BooleanField(label=_("Leave out maintenance categories"), required=False)
    patterns = LinesField(
        6,
        label=_("Names of maintenance categories"),
        initial=rules.MAINTENANCE,
        help_text=_("One pattern a line; * stands for any text."),
    )

    def __init__(self, corpus: Corpus, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.corpus = corpus

    @staticmethod
    def values_of(saved: rules.Rules) -> dict[str, Any]:
        return {
            **vars(saved),
            "maintenance": bool(saved.patterns),
            "patterns": saved.patterns or rules.MAINTENANCE,
        }

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not self.errors:
            with as_form_error():
                self.rules = rules.Rules(
                    patterns=values["patterns"] if values["maintenance"] else [],
                    sample=100 if values["sample"] is None else values["sample"],
                    seed=values["seed"] or 0,
                    **{name: values[name] for name in ("include", "exclude", "depth", "hidden")},
                )
                self.chosen = self.corpus.choose(self.rules)
        return values


class SelectionForm(RulesForm):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
