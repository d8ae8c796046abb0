"""Debian's Japanese manuals as JSON Lines: a field that the starter has not read. For measuring only.

apt-get download manpages-ja manpages-ja-dev debian-reference-ja libreoffice-help-ja gimp-help-ja
for package in *.deb; do dpkg -x $package manuals; done
python -m benchmarks.manuals manuals > manuals.jsonl
"""

import gzip
import json
import re
import sys
from pathlib import Path

from bs4 import BeautifulSoup

from lexicon.script import JAPANESE


def paragraphs(path: Path) -> list[str]:
    if path.suffix == ".html":
        return [found.get_text() for found in BeautifulSoup(path.read_bytes(), "html.parser").find_all("p")]
    roff = gzip.decompress(path.read_bytes()).decode(errors="replace")
    words = re.sub(r'(?m)^\.\\".*\n|^\.[BIR]{1,2} |\\f[A-Z]|\\', "", roff)
    return re.split(r"(?m)^\..*|\n\n", words)


def main(folder: str) -> None:
    for path in sorted([*Path(folder).rglob("*.html"), *Path(folder).rglob("man?/*.gz")]):
        if not path.is_symlink():
            lines = (re.sub(r"\s*\n\s*", "", text).strip() for text in paragraphs(path))
            if text := "\n".join(dict.fromkeys(filter(JAPANESE.search, lines))):
                print(json.dumps({"title": path.stem, "text": text}, ensure_ascii=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
