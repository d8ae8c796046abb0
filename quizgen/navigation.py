"""The menu that each role sees, and where each role lands."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext, gettext_noop

TEACHER_MENU: list[tuple[str, str]] = [
    (gettext_noop("Make questions"), "questions:make"),
    (gettext_noop("Review"), "questions:review"),
    (gettext_noop("Question bank"), "questions:bank"),
    (gettext_noop("Quizzes"), "classroom:quizzes"),
    (gettext_noop("Classes"), "classroom:classes"),
    (gettext_noop("Study"), "study:overview"),
]
ADMIN_MENU: list[tuple[str, str]] = [
    (gettext_noop("Corpora"), "corpora:list"),
    (gettext_noop("Models"), "embeddings:models"),
    (gettext_noop("Model lab"), "embeddings:lab"),
    (gettext_noop("Dictionary"), "dictionary:page"),
    (gettext_noop("Jobs"), "jobs:list"),
    (gettext_noop("People"), "accounts:people"),
    (gettext_noop("Reported questions"), "study:reports"),
]
LEARNER_MENU: list[tuple[str, str]] = [
    (gettext_noop("My quizzes"), "study:home"),
    (gettext_noop("Study"), "study:overview"),
    (gettext_noop("Join"), "classroom:join"),
]
MENUS = {"admin": [TEACHER_MENU, ADMIN_MENU], "teacher": [TEACHER_MENU], "learner": [LEARNER_MENU]}
HEADINGS = [gettext_noop("Teach"), gettext_noop("Administer")]


@dataclass
class Link:
    label: str
    url: str
    current: bool = False


def _menus(request: HttpRequest) -> list[list[tuple[str, str]]]:
    return MENUS.get(getattr(getattr(request, "user", None), "role", ""), [])


def navigation(request: HttpRequest) -> dict[str, list[tuple[str, list[Link]]]]:
    groups = [[Link(gettext(label), reverse(name)) for label, name in menu] for menu in _menus(request)]
    above = [link for group in groups for link in group if request.path.startswith(link.url)]
    if above:
        max(above, key=lambda link: len(link.url)).current = True
    return {"menu": [(gettext(heading), links) for heading, links in zip(HEADINGS, groups, strict=False)]}


def home(request: HttpRequest) -> HttpResponse:
    return redirect(_menus(request)[0][0][1])
