"""Reads one category tree through MediaWiki's Action API."""

import difflib
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from common.download import Again, Client, body, retry_after
from common.errors import Outage, UserError
from corpora import titles
from corpora.reading.pages import ARTICLE, CATEGORY

PAGES_A_REQUEST = 50
# Wikimedia allows an identified client 200 requests a minute.
SECONDS_A_REQUEST = 0.35
MAX_LAG_SECONDS = 5
MAX_CATEGORIES = 5_000


@dataclass
class Member:
    id: int | None
    title: str
    namespace: int
    categories: list[str] = field(default_factory=list)


class Api:
    def __init__(self, client: Client, url: str) -> None:
        self.client, self.url = client, url
        self._next_turn = 0.0

    def walk(self, category: str, depth: int, max_articles: int) -> list[Member]:
        """Breadth first, so the articles nearest the category are the ones that fit under the limit."""
        root = self._find(category)
        members = {root.id: root}
        level, articles, visited = [root], 0, 0
        for distance in range(depth + 1):
            found: list[Member] = []
            for parent in level:
                visited += 1
                for row in self._members(parent.title, subcategories=distance < depth):
                    if articles >= max_articles or visited > MAX_CATEGORIES:
                        self.client.progress.log(f"Stopped at the limit, at depth {distance}")
                        return list(members.values())
                    if row["pageid"] not in members:
                        member = members[row["pageid"]] = _member(row)
                        articles += member.namespace == ARTICLE
                        found += [member] if member.namespace == CATEGORY else []
                    members[row["pageid"]].categories.append(parent.title)
                self.client.progress.advance()
            hidden = self._hidden(found)
            level = [member for member in found if member.id not in hidden]
            members = {key: member for key, member in members.items() if key not in hidden}
        return list(members.values())

    def wikitext(self, members: list[Member]) -> dict[int, str]:
        """A page that was deleted meanwhile is left out."""
        answers = self._query(prop="revisions", rvprop="content", rvslots="main", pageids=_ids(members))
        return {
            page["pageid"]: page["revisions"][0]["slots"]["main"].get("content", "")
            for answer in answers
            for page in answer.get("pages", [])
            if page.get("revisions")
        }

    def _find(self, typed: str) -> Member:
        name = titles.normalise(titles.without_prefix(typed))
        if name and "|" not in name:
            answer = next(self._query(prop="categoryinfo", titles=f"Category:{name}"))
            for page in answer.get("pages", []):
                if page.get("categoryinfo", {}).get("size"):
                    return _member(page)
        if near := self._near(name):
            raise UserError(
                "The wiki has no category “%(name)s” with pages in it. Did you mean %(near)s?",
                name=name,
                near=", ".join(near),
            )
        raise UserError(
            "The wiki has no category “%(name)s” with pages in it. Check the spelling.", name=name
        )

    def _near(self, name: str) -> list[str]:
        start = name[: max(1, len(name) // 2)][:40]
        if not start.replace(" ", "").isalnum():
            return []
        answer = next(self._query(list="allcategories", acprefix=start, acmin=1, aclimit="max"))
        names = [row["category"] for row in answer.get("allcategories", [])]
        return difflib.get_close_matches(name, names, cutoff=0.4)

    def _members(self, category: str, subcategories: bool) -> Iterator[dict[str, Any]]:
        namespaces = f"{ARTICLE}|{CATEGORY}" if subcategories else ARTICLE
        asked = {"cmtitle": f"Category:{category}", "cmnamespace": namespaces, "cmlimit": "max"}
        for answer in self._query(list="categorymembers", **asked):
            yield from answer.get("categorymembers", [])

    def _hidden(self, categories: list[Member]) -> set[int]:
        return {
            page["pageid"]
            for batch in batches(categories)
            for answer in self._query(prop="categoryinfo", pageids=_ids(batch))
            for page in answer.get("pages", [])
            if page.get("categoryinfo", {}).get("hidden")
        }

    def _query(self, **asked: Any) -> Iterator[dict[str, Any]]:
        asked |= {"action": "query", "format": "json", "formatversion": 2, "maxlag": MAX_LAG_SECONDS}
        onward: dict[str, Any] = {}
        while True:
            answer = self.client.persist(self.url, partial(self._ask, asked | onward))
            yield answer.get("query", {})
            if answer.get("continue", onward) == onward:
                return
            onward = answer["continue"]

    def _ask(self, params: dict[str, Any]) -> dict[str, Any]:
        self.client.wait(self._next_turn - time.monotonic())
        self._next_turn = time.monotonic() + SECONDS_A_REQUEST
        response = self.client.open(self.url, params=params)
        try:
            answer = json.loads(body(response))
            error = answer.get("error")
        except (ValueError, AttributeError):
            raise Outage(
                "%(url)s does not answer as MediaWiki's API does. Check QUIZGEN_WIKI_API_URL.", url=self.url
            ) from None
        # These come with HTTP 200.
        if error and error.get("code") in ("maxlag", "ratelimited"):
            raise Again(error["code"], max(retry_after(response), MAX_LAG_SECONDS))
        if error:
            raise Outage("The wiki refused the request: %(reason)s", reason=str(error.get("info")))
        return answer


def batches(members: list[Member]) -> list[list[Member]]:
    return [members[start : start + PAGES_A_REQUEST] for start in range(0, len(members), PAGES_A_REQUEST)]


def _ids(members: list[Member]) -> str:
    return "|".join(str(member.id) for member in members)


def _member(row: dict[str, Any]) -> Member:
    title = row["title"].partition(":")[2] if row["ns"] == CATEGORY else row["title"]
    return Member(row.get("pageid"), title, row["ns"])
