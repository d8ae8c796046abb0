"""Every URL of the site, asked for by every kind of visitor, by GET and POST."""

import re
import shutil
from copy import deepcopy
from itertools import product
from pathlib import Path

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from quizgen.questions.models import Batch, Question
from tests.classroom.helpers import client_of
from tests.questions.factory import questions
from tests.site import everything

pytestmark = pytest.mark.django_db

MARKUP = "\"'><img id=planted src=x>"
# Open to whoever holds the secret in the request; their own tests try wrong ones.
BY_SECRET = {"accounts:first_admin", "accounts:invitation", "accounts:reset", "classroom:save_answer"}


@pytest.fixture
def site():
    return everything.build(MARKUP)


@pytest.fixture
def ask(site, settings, tmp_path):
    """Makes a request and undoes it. Jobs wait for a commit, so none is sent to a worker."""
    pristine = shutil.copytree(settings.DATA_DIR, tmp_path / "pristine")
    cookies = {who: (client_of(user) if user else Client()).cookies for who, user in site.people.items()}
    client = Client()

    def ask(who, method, url, data=None):
        client.cookies = deepcopy(cookies[who])
        with transaction.atomic():
            response = getattr(client, method)(url, data)
            transaction.set_rollback(True)
        if method == "post" and who == "admin":
            shutil.copytree(pristine, settings.DATA_DIR, dirs_exist_ok=True, copy_function=copy_if_deleted)
        return response

    return ask


def copy_if_deleted(source, target):
    """Writing over a file that is mapped into memory would break its readers."""
    if not Path(target).exists():
        shutil.copy(source, target)


def gets_through(response):
    to_login = response.get("Location", "").startswith("/login/?next=")
    return not to_login and response.status_code not in (403, 404, 405)


def test_each_url_admits_exactly_whom_its_rule_names(site, ask):
    rules = everything.rules(site)
    assert set(everything.url_names()) == rules.keys() | BY_SECRET
    admitted = {name: set() for name in rules}
    for (name, (url, _)), who, method in product(rules.items(), site.people, ("get", "post")):
        if gets_through(ask(who, method, url)):
            admitted[name].add(who)
    assert admitted == {name: allowed for name, (_, allowed) in rules.items()}


@pytest.mark.parametrize("who", ["colleague", "admin"])
def test_ids_in_a_request_reach_no_other_teacher_s_questions(request, teacher, who):
    client, batch = client_of(request.getfixturevalue(who)), Batch.objects.create(owner=teacher)
    (question,) = questions(teacher, 1, batch=batch)
    before = list(Question.objects.order_by("pk").values())
    ids = {"question": question.pk, "revision": question.revision}
    for name in ("questions:review", "questions:bank", "questions:export", "classroom:quiz_new"):
        for query in (ids, {"batch": batch.pk}):
            assert "準備" not in client.get(reverse(name), query, follow=True).text, name
    for name in ("questions:review", "questions:act"):
        for action in ("approve", "reject", "delete"):
            client.post(reverse(name), ids | {"action": action, action: "other"})
    assert list(Question.objects.order_by("pk").values()) == before


def test_markup_stays_text_on_every_page(site, ask):
    rules = everything.rules(site)
    typed = "q word name title next include parent copy topic_search words passage sentence meaning tags"
    typed = dict.fromkeys([*typed.split(), "option1", "username", "code", "note"], MARKUP)
    visits = [
        (name, who, method, url, data)
        for name, (url, allowed) in rules.items()
        for who in allowed
        for method, data in (("get", None), ("get", typed), ("post", typed))
    ]
    visits += [
        ("invitation", "stranger", "get", site.invitation_path, None),
        ("batch", "teacher", "get", site.batch.get_absolute_url(), None),
        ("editor", "teacher", "get", site.question.get_absolute_url(), {"edit": 1}),
        ("answer key", "teacher", "get", reverse("questions:export"), {"format": "key"}),
    ]
    showing = set()
    for name, who, method, url, data in visits:
        response = ask(who, method, url, data)
        if response.get("Content-Type", "").startswith("text/html"):
            assert "<img id=planted" not in response.text, (name, who, method)
            if "&lt;img id=planted" in response.text and not data:
                showing.add(name)

    # The markup did reach the pages, so its absence above means something.
    assert showing >= {
        *("accounts:people", "corpora:list", "corpora:selection", "jobs:list", "jobs:detail"),
        *("embeddings:models", "embeddings:report", "embeddings:benchmarks", "embeddings:explorer"),
        *("questions:make", "questions:review", "questions:bank", "questions:export", "batch"),
        *("classroom:roster", "classroom:gradebook", "classroom:shared", "questions:shared"),
        *("classroom:class", "classroom:quiz", "classroom:results", "classroom:attempt", "study:review"),
        *("study:overview", "study:plan", "study:reports", "study:class_study", "study:list"),
        "questions:waiting",
    }


def test_switching_language_on_any_page_that_a_form_brings_leads_to_a_page(site, ask):
    switched = set()
    for name, (url, allowed) in everything.rules(site).items():
        for who in allowed:
            page = ask(who, "post", url)
            if not page.streaming and (found := re.search(rb'name="next" value="([^"]+)"', page.content)):
                assert ask(who, "get", found[1].decode()).status_code != 405, name
                switched.add(name)
    assert switched >= {"accounts:reset_link", "classroom:reset_learner", "accounts:people"}
