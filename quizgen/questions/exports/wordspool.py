"""A long Word document's body, kept in a file as it grows. As a tree it takes 70 KB a question."""

import io
import shutil
import zipfile
from typing import IO

from docx.document import Document

_BODY = b"<w:body>"
_LAST_SECTION = b"<w:sectPr"
_BLOCKS_HELD = 100


class Spool:
    def __init__(self, document: Document, file: IO[bytes]) -> None:
        self._document, self._body, self._file = document, document.element.body, file

    def take_finished(self) -> None:
        """Nothing that is in the body by now may be changed later, but for its last section's settings."""
        if len(self._body) > _BLOCKS_HELD:
            xml = self._document.part.blob
            self._file.write(xml[xml.index(_BODY) + len(_BODY) : xml.rindex(_LAST_SECTION)])
            del self._body[:-1]

    def package(self) -> bytes:
        rest, whole = io.BytesIO(), io.BytesIO()
        self._document.save(rest)
        with zipfile.ZipFile(rest) as source, zipfile.ZipFile(whole, "w", zipfile.ZIP_DEFLATED) as target:
            for member in source.infolist():
                content = source.read(member)
                with target.open(member, "w") as part:
                    if member.filename == self._document.part.partname.membername:
                        head, _, content = content.partition(_BODY)
                        part.write(head + _BODY)
                        self._file.seek(0)
                        shutil.copyfileobj(self._file, part)
                    part.write(content)
        return whole.getvalue()
