"""A dump to one category's tokens, against WikiExtractor, a filter and a SudachiPy loop.

pip install wikiextractor
python -m benchmarks.corpora.category CATEGORY PAGES.xml.bz2 TABLE... [--rounds 3]
python -m benchmarks.corpora.category --repeat 200 jawiki-20250801-head.xml.bz2

The second form repeats the pages to so many megabytes and files every tenth in one category. The usual way is
handed the category's page ids, which ours has to work out from the tables.
"""

import argparse
import bz2
import json
import re
from pathlib import Path

from benchmarks.corpora import measuring, speed
from benchmarks.corpora.graph import write_table
from benchmarks.corpora.measuring import python


def tenth(head: Path, megabytes: int, folder: Path) -> list[Path]:
    files = [folder / name for name in ("dump.xml.bz2", "page.sql.gz", "categorylinks.sql.gz")]
    speed.repeat(head, megabytes, files[0])
    xml = bz2.decompress(files[0].read_bytes()).decode()
    found = re.findall(r"<title>(.*)</title>\s*<ns>0</ns>\s*<id>(\d+)</id>\s*<revision>", xml)
    pages = [(int(id_), 0, title.replace(" ", "_")) for title, id_ in found]
    links = [(page[0], "Other" if number % 10 else "Tenth") for number, page in enumerate(pages)]
    # The import checks that the table has categories which the articles name.
    links += [(pages[0][0], name) for name in set(re.findall(r"\[\[Category:([^\]|']+)", xml))]
    write_table(folder, "page", "page_id page_namespace page_title", map(row, pages))
    write_table(folder, "categorylinks", "cl_from cl_to", map(row, links))
    return files


def row(values: tuple[object, ...]) -> str:
    return repr(values).replace(", ", ",")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("given", nargs="+")
    parser.add_argument("--repeat", type=int)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with measuring.scratch() as folder:
        category, *files = options.given
        if options.repeat:
            category, files = "Tenth", tenth(Path(category), options.repeat, folder)
        runs, usual = [measuring.import_corpus("first", *files, "--include", category)], []
        exported = python("manage.py", "corpus", "export", "first").output.splitlines()
        (folder / "ids.json").write_text(json.dumps([str(json.loads(line)["id"]) for line in exported]))
        for number in range(options.rounds):
            usual.append(speed.usual_way(files[0], folder / f"extracted{number}", folder / "ids.json"))
            runs.append(measuring.import_corpus(f"again{number}", *files, "--include", category))
        print(f"CPU: ours {speed.mean(runs).cpu:.1f} s, the usual way {speed.mean(usual).cpu:.1f} s")
        print(f"speed against the usual way: {speed.mean(usual).over(speed.mean(runs))}")


if __name__ == "__main__":
    main()
