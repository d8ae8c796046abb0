"""Files for a job to read: uploaded, or chosen from the import folder on the server."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.move import file_move_safe
from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile
from django.template.defaultfilters import filesizeformat
from django.templatetags.static import static
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common import disk
from common.errors import UserError

MAX_LISTED_FILES = 1000


def resolve(name: str) -> Path:
    """A file of the import folder. A name or a link that leads out of the folder is refused."""
    path = Path(os.path.realpath(settings.IMPORT_DIR / name.replace("\0", "")))
    if not path.is_relative_to(settings.IMPORT_DIR.resolve()) or not os.path.isfile(path):  # noqa: PTH113
        raise UserError("%(name)s is not a file in the import folder.", name=name)
    return path


def listing() -> list[tuple[str, int]]:
    """The import folder's files, with their sizes."""
    found = []
    for path in sorted(settings.IMPORT_DIR.rglob("*")):
        name = path.relative_to(settings.IMPORT_DIR)
        if not any(part.startswith(".") for part in name.parts):
            # A name that is not valid UTF-8 cannot be put in a page.
            with suppress(UserError, UnicodeEncodeError):
                found.append((str(name).encode().decode(), resolve(str(name)).stat().st_size))
    return found[:MAX_LISTED_FILES]


def store(upload: UploadedFile) -> Path:
    """Keeps an upload under its own name. It is removed with the work of the job whose parameters name it."""
    (settings.DATA_DIR / "uploads").mkdir(exist_ok=True)
    name = Path(upload.name or "upload").name
    while len(name.encode()) > 200:
        name = name[1:]
    path = Path(tempfile.mkdtemp(dir=settings.DATA_DIR / "uploads")) / name
    if isinstance(upload, TemporaryUploadedFile):
        file_move_safe(upload.temporary_file_path(), str(path))
    else:
        path.write_bytes(upload.read())
    return path


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings_in(part)


def uploads_in(params: Any) -> set[Path]:
    folders = {Path(text).parent for text in strings_in(params)}
    return {path for path in folders if path.parent == settings.DATA_DIR / "uploads" and path.name != ".."}


def still_holds(params: Any) -> bool:
    return all(folder.exists() for folder in uploads_in(params))


def discard(params: Any) -> None:
    for folder in uploads_in(params):
        shutil.rmtree(folder, ignore_errors=True)


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        script = format_html('<script src="{}" defer></script>', static("jobs/uploads.js"))
        return super().render(*args, **kwargs) + script


class _FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        uploads = data if isinstance(data, list) else [data]
        return [forms.FileField.clean(self, upload) for upload in uploads if upload]


class FilesForm(forms.Form):
    """A base for forms that hand files to a job. Render it as multipart; once valid, call `paths()`."""

    max_files: int | None = None
    files_required = True

    uploads = _FilesField(label=gettext_lazy("Upload"), required=False, widget=_FilesInput)
    server_files = forms.MultipleChoiceField(
        label=gettext_lazy("Or choose from the import folder"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        uploads, server_files = self.fields["uploads"], self.fields["server_files"]
        assert isinstance(server_files, forms.MultipleChoiceField)
        uploads.help_text = escape(self._limit())
        uploads.widget.attrs |= {"data-max-bytes": settings.MAX_UPLOAD_BYTES, "data-too-large": self._limit()}
        if self.max_files == 1:
            uploads.widget.attrs["multiple"] = False
        server_files.choices = [(name, f"{name} ({filesizeformat(size)})") for name, size in listing()]
        if not server_files.choices:
            server_files.help_text = _("The import folder is empty.")
        self.order_fields(
            self.field_order or [name for name in self.fields if name not in FilesForm.base_fields]
        )

    def _limit(self) -> str:
        return _("Uploads may total %(size)s. Put larger files in the import folder, %(folder)s.") % {
            "size": filesizeformat(settings.MAX_UPLOAD_BYTES),
            "folder": settings.IMPORT_DIR,
        }

    def clean(self) -> dict[str, Any]:
        super().clean()
        if "uploads" in self.errors or "server_files" in self.errors:
            return self.cleaned_data
        count = len(self.cleaned_data["uploads"]) + len(self.cleaned_data["server_files"])
        size = sum(upload.size for upload in self.cleaned_data["uploads"])
        if self.files_required and not count:
            self.add_error("uploads", _("Upload a file, or choose one from the import folder."))
        elif self.max_files and count > self.max_files:
            self.add_error(
                "uploads", _("Too many files: choose at most %(count)s.") % {"count": self.max_files}
            )
        elif size > settings.MAX_UPLOAD_BYTES:
            self.add_error("uploads", self._limit())
        elif size > disk.free():
            self.add_error("uploads", _("The disk has no room for these files."))
        return self.cleaned_data

    def paths(self) -> list[str]:
        """Absolute paths to pass to a job. Call it once: it stores the uploads."""
        chosen = [resolve(name) for name in self.cleaned_data["server_files"]]
        return [str(path) for path in [*map(store, self.cleaned_data["uploads"]), *chosen]]
