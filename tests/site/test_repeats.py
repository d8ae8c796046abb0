"""A form that is sent twice acts once."""

import base64
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
import requests
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from jobs.models import Job
from quizgen.accounts.models import Failure, Invitation, User
from quizgen.middleware import replies
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db

INVITE = {"name": "Mai", "role": "teacher"}
ACCOUNT = {"name": "Mai", "username": "mai", "password1": PASSWORD, "password2": PASSWORD}


def token_in(page):
    return {"csrfmiddlewaretoken": re.search('name="csrfmiddlewaretoken" value="(\\w+)"', page.text)[1]}


def browser_of(user=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    return client


def test_reloading_shows_the_same_invitation(admin):
    client = browser_of(admin)
    form = token_in(client.get("/people/")) | INVITE
    first, second = client.post("/people/", form), client.post("/people/", form)
    assert Invitation.objects.count() == 1
    assert second.text == first.text


def test_reloading_once_the_reply_is_forgotten_makes_no_second_invitation(admin, settings):
    client = browser_of(admin)
    form = token_in(client.get("/people/")) | INVITE
    client.post("/people/", form)
    shutil.rmtree(settings.DATA_DIR / "replies")
    assert "already done" in client.post("/people/", form).text
    assert Invitation.objects.count() == 1


def test_other_text_or_a_fresh_page_is_a_new_submission(admin):
    client = browser_of(admin)
    form = token_in(client.get("/people/")) | INVITE
    for sent in (form, form | {"name": "Ken"}, form | token_in(client.get("/people/"))):
        client.post("/people/", sent)
    assert sorted(Invitation.objects.values_list("name", flat=True)) == ["Ken", "Mai", "Mai"]


def test_a_change_can_be_made_again_after_it_was_undone(admin, teacher):
    client = browser_of(admin)
    form = token_in(client.get("/people/"))
    for active in ("no", "yes", "no"):
        client.post(f"/people/{teacher.pk}/access/", form | {"active": active})
    assert not User.objects.get(pk=teacher.pk).is_active


@pytest.mark.parametrize("heard_the_first_reply", [True, False])
def test_an_invitation_accepted_twice_logs_its_owner_in(heard_the_first_reply):
    client, path = browser_of(), Invitation(name="Mai").issue()
    form = token_in(client.get(path)) | ACCOUNT
    before = deepcopy(client.cookies)
    first = client.post(path, form)
    if not heard_the_first_reply:
        client.cookies = before
    assert client.post(path, form)["Location"] == first["Location"]
    assert client.get("/account/").context["user"].username == "mai"


def test_a_log_in_is_not_repeated_after_logging_out(teacher):
    client = browser_of()
    form = token_in(client.get("/login/")) | {"username": "teacher", "password": PASSWORD}
    client.post("/login/", form)
    client.post("/logout/", token_in(client.get("/account/")))
    assert client.post("/login/", form).status_code == 403


def test_another_browser_does_not_get_the_reply(admin):
    client = browser_of(admin)
    form = token_in(client.get("/people/")) | INVITE
    client.post("/people/", form)
    assert browser_of().post("/people/", form).status_code == 403


def test_a_refused_form_is_judged_afresh(teacher):
    User.objects.update(is_active=False)
    client = browser_of()
    form = token_in(client.get("/login/")) | {"username": "teacher", "password": PASSWORD}
    client.post("/login/", form)
    assert Failure.objects.exists()
    User.objects.update(is_active=True)
    assert client.post("/login/", form).status_code == 302


def test_uploads_are_told_apart_by_their_contents(admin):
    client = browser_of(admin)
    form = token_in(client.get("/models/concepts/"))
    for text in (b"parent,child\na,b\n", b"parent,child\na,b\n", b"parent,child\na,c\n"):
        client.post("/models/concepts/", form | {"uploads": SimpleUploadedFile("links.csv", text)})
    assert Job.objects.count() == 2


def test_copies_that_race_act_once_and_land_in_one_place(live_server, admin):
    cookies = {"sessionid": browser_of(admin).cookies["sessionid"].value}
    url = f"{live_server.url}/classes/"
    page = requests.get(url, cookies=cookies)
    form, cookies = token_in(page) | {"name": "2B"}, cookies | page.cookies.get_dict()
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(
            lambda _: requests.post(url, form, cookies=cookies, allow_redirects=False), range(6)
        )
    assert {reply.headers["Location"] for reply in replies} == {
        admin.classrooms_taught.get().get_absolute_url()
    }


def test_a_refused_form_leaves_no_file(settings):
    assert browser_of().post("/login/", {"submission": "unknown"}).status_code == 403
    assert [file.name for file in (settings.DATA_DIR / "replies").iterdir()] == ["swept"]


def test_old_replies_are_deleted(admin, settings):
    client, folder = browser_of(admin), settings.DATA_DIR / "replies"
    client.post("/people/", token_in(client.get("/people/")) | INVITE)
    old = set(folder.iterdir())
    for file in old:
        os.utime(file, (0, 0))
    client.post("/people/", token_in(client.get("/people/")) | INVITE)
    assert old - set(folder.iterdir()) == old - {folder / "swept"} != set()


def test_a_kept_reply_can_be_read_only_by_the_name_of_its_form(settings):
    with replies.turn("first") as slot:
        slot.write({"link": "one-time"})
    [kept] = (file.read_bytes() for file in (settings.DATA_DIR / "replies").iterdir() if file.name != "swept")
    assert b"one-time" not in kept + base64.urlsafe_b64decode(kept)
    with replies.turn("second") as slot:
        slot.file.write(kept)
    with replies.turn("first") as first, replies.turn("second") as second:
        assert (first.read(), second.read()) == ({"link": "one-time"}, None)
