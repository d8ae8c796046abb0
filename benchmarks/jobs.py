"""How jobs start, spread, stop and recover: python -m benchmarks.jobs [SENTENCES_AN_ARTICLE]

Every figure comes from a real `serve` or real workers, importing the same generated wiki.
"""

import hashlib
import json
import os
import signal
import sys
import tempfile
import time
from pathlib import Path

from tests import servers

WRITE = """
from pathlib import Path
from tests.corpora import wiki
pages = wiki.pages(sentences={sentences})
for start in range(0, wiki.ARTICLES, 4):
    Path({folder!r}, f"part{{start}}.xml").write_bytes(wiki.xml(pages[start : start + 4]))
"""
# Runs beside the server, and prints the seconds that each step took.
WATCH = """
import json, os, time
from jobs import service
from tests.servers import wait_for

def timed(condition):
    began = time.monotonic()
    wait_for(condition, 1800)
    return round(time.monotonic() - began, 1)

def start(name):
    job = service.start("corpora.service.import_corpus", name, name=name, files=[{folder!r}])
    return job, Job.objects.filter(pk=job.pk)

def start_and_let_run(name):
    job, row = start(name)
    wait_for(job.shards.filter(status="done").exists)
    return row.get(), row

wait_for(lambda: Worker.objects.alive().count() == {workers})
seconds = dict(whole_import=timed(start("whole")[1].filter(status="done").exists))
if {interrupt}:
    job, row = start_and_let_run("cancelled")
    job.cancel()
    seconds["cancel"] = timed(lambda: row.filter(status="cancelled").exists() and not job.workdir.exists())
    job, row = start_and_let_run("killed")
    os.kill(int(job.worker.rpartition(":")[2]), 9)
    seconds["running_again_after_sigkill"] = timed(row.filter(attempt=2).exists)
print(json.dumps(seconds))
"""


def show(label: str, figures: object) -> None:
    print(f"{label}: {figures}", flush=True)


def checksum(corpus: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(filter(Path.is_file, corpus.rglob("*"))):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        top, wiki = Path(temporary), Path(temporary, "wiki")
        wiki.mkdir()

        def watch(app: servers.App, workers: int, interrupt: bool) -> dict[str, float]:
            return json.loads(
                app.python(WATCH.format(folder=str(wiki), workers=workers, interrupt=interrupt))
            )

        with servers.App(top / "default") as app:
            for label in ("first start", "second start"):
                began = time.monotonic()
                app.serve()
                show(label, f"{time.monotonic() - began:.1f} s")
                app.process.send_signal(signal.SIGINT)
                app.process.wait()
            # With a cold cache, the server would spend a minute on this beside the first import.
            app.python("from quizgen.questions import making; making.maker_behind(None)")
            app.python(WRITE.format(folder=str(wiki), sentences=int(sys.argv[1]) if sys.argv[1:] else 6000))
            show("wiki", f"{sum(file.stat().st_size for file in wiki.iterdir()) / 1e6:.0f} MB of XML")
            show(f"default set-up, {os.cpu_count()} cores", watch(app.serve(), workers=1, interrupt=True))

        seconds, checksums = {}, set()
        for workers in (1, 2):
            with servers.redis() as url, servers.App(top / f"redis{workers}", CELERY_BROKER_URL=url) as app:
                for _ in range(workers):
                    app.spawn("worker", "--cores", "1")
                app.run("setup")
                figures = watch(app, workers, interrupt=workers > 1)
                show(f"Redis, {workers} × one core", figures)
                seconds[workers] = figures["whole_import"]
                checksums.add(checksum(Path(app.python("print(Corpus.objects.named('whole').folder)"))))
        show("two workers against one", f"{seconds[1] / seconds[2]:.2f}× as fast")
        show("identical files", len(checksums) == 1)


if __name__ == "__main__":
    main()
