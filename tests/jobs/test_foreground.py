import os

import pytest

from common import disk
from common.errors import Outage, UserError
from common.progress import Progress
from jobs import service
from tests.jobs import work
from tests.servers import is_alive


def squares(bench, numbers):
    return service.run(work.squares, "Squares", folder=os.path.relpath(bench.folder), numbers=numbers)


def test_shards_on_processes_give_what_a_plain_loop_gives(bench, settings):
    numbers = list(range(12))
    assert squares(bench, numbers) == work.squares(Progress(), bench.folder, numbers)
    assert not list((settings.DATA_DIR / "work").iterdir())


def test_a_mistake_in_one_shard_stops_the_others_and_leaves_nothing(bench, settings):
    settings.CORES = 2
    bench.hold(1)
    with pytest.raises(UserError, match="-2 is negative"):
        squares(bench, [1, -2, 3])
    assert not any(is_alive(step.process) for step in bench.steps())
    assert not list((settings.DATA_DIR / "work").iterdir())


def test_the_same_command_carries_on_after_a_full_disk(bench, settings):
    (bench.path / "full").touch()
    with pytest.raises(Outage, match="is full"):
        squares(bench, [1, 2, 3])
    assert disk.size(settings.DATA_DIR / "reserve") < disk.RESERVE_BYTES
    (bench.path / "full").unlink()
    assert squares(bench, [1, 2, 3]) == {"squares": [1, 4, 9]}
    assert len(bench.steps()) == 3


def test_a_changed_file_starts_afresh(bench, tmp_path):
    (bench.path / "full").touch()
    for content in ("first", "the second"):
        (tmp_path / "input").write_text(content)
        with pytest.raises(Outage):
            service.run(
                work.squares_of_file,
                "Squares",
                folder=os.path.relpath(bench.folder),
                file=str(tmp_path / "input"),
            )
    assert len(bench.steps()) == 2
