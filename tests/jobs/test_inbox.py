import os
import time
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.datastructures import MultiValueDict

from common.errors import UserError
from jobs import housekeeping, inbox, service
from tests.jobs import work


def form(*uploads, server_files=()):
    files = [SimpleUploadedFile(name, content) for name, content in uploads]
    return inbox.FilesForm({"server_files": list(server_files)}, MultiValueDict({"uploads": files}))


def paths(*uploads, **options):
    filled = form(*uploads, **options)
    assert filled.is_valid(), filled.errors
    return [Path(path) for path in filled.paths()]


def test_uploads_of_one_name_and_files_of_the_import_folder_arrive_together(settings):
    (settings.IMPORT_DIR / "wiki").mkdir()
    (settings.IMPORT_DIR / "wiki" / "頁.xml").write_bytes(b"3")
    arrived = paths(("a.txt", b"1"), ("a.txt", b"2"), server_files=["wiki/頁.xml"])
    assert [path.read_bytes() for path in arrived] == [b"1", b"2", b"3"]


@pytest.mark.parametrize("name", ["../outside", "link", "{data}/outside", "absent", "", "x" * 5000, "a\0b"])
def test_nothing_outside_the_import_folder_can_be_chosen(settings, name):
    (settings.DATA_DIR / "outside").write_text("private")
    (settings.IMPORT_DIR / "link").symlink_to(settings.DATA_DIR / "outside")
    name = name.format(data=settings.DATA_DIR)
    assert not form(server_files=[name]).is_valid()
    with pytest.raises(UserError):
        inbox.resolve(name)


def test_uploads_over_the_limit_are_pointed_to_the_import_folder(settings):
    settings.MAX_UPLOAD_BYTES = 10
    assert str(settings.IMPORT_DIR) in form(("a", b"123456"), ("b", b"123456")).errors["uploads"][0]


def test_a_job_takes_its_uploads_with_it_and_leaves_the_import_folder_alone(db, settings):
    (settings.IMPORT_DIR / "dump").write_bytes(b"2")
    upload, dump = paths(("a", b"1"), server_files=["dump"])
    job = service.start(work.deaf, "Import", files=[str(upload), str(dump)])
    job.cancel()
    job.refresh_from_db()
    assert (upload.exists(), dump.exists(), job.can_retry) == (False, True, False)


def test_only_old_uploads_that_no_job_wants_are_swept(db):
    wanted, forgotten, fresh = paths(("a", b"1"), ("b", b"2"), ("c", b"3"))
    service.start(work.deaf, "Import", files=[str(wanted)])
    for path in (wanted, wanted.parent, forgotten, forgotten.parent):
        os.utime(path, (time.time() - 2 * housekeeping.DAY,) * 2)
    housekeeping.tidy()
    assert [path.exists() for path in (wanted, forgotten, fresh)] == [True, False, True]
