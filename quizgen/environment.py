"""Reads settings from environment variables, and refuses a wrong one with a hint."""

import difflib
import ipaddress
import os
import re
import secrets
import zoneinfo
from collections.abc import Collection
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import dj_database_url
from filelock import FileLock

MIN_KEY_LENGTH = 50
HOST = r"[a-z0-9._-]+|\[[0-9a-f:]+\]"
_known: set[str] = set()


class WrongSetting(Exception):
    pass


def refuse(name: str, hint: str) -> NoReturn:
    raise WrongSetting(f"{name} {hint}")


def text(name: str, default: str = "") -> str:
    _known.add(name)
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not re.fullmatch("[1-9][0-9]{0,8}", value):
        refuse(name, f"must be a whole number above 0, not {value!r}.")
    return int(value)


def choice(name: str, default: str, choices: Collection[str]) -> str:
    value = text(name, default)
    spellings = {option.lower(): option for option in choices}
    if value.lower() not in spellings:
        near = difflib.get_close_matches(value.lower(), spellings, n=1)
        refuse(name, f"cannot be {value!r}. Did you mean {spellings[near[0]] if near else default}?")
    return spellings[value.lower()]


def time_zone(name: str, default: str) -> str:
    return choice(name, default, zoneinfo.available_timezones()) if text(name) else default


def folder(name: str, default: Path) -> Path:
    path = Path(text(name) or default).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        refuse(name, f"must name a folder, and {path} cannot be made: {error.strerror}.")
    return path


def _is_url(value: str, schemes: Collection[str]) -> bool:
    try:
        parts = urlsplit(value)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def url(name: str, default: str = "") -> str:
    value = text(name, default).rstrip("/")
    if value and not _is_url(value, ("http", "https")):
        refuse(name, f"must be an address such as {default or 'https://quiz.example.org'}.")
    return value


def origin(name: str) -> str:
    value = url(name).lower()
    if value and value.partition("://")[2] != urlsplit(value).netloc:
        refuse(name, "must have no path: quizgen needs a host name, or a port, of its own.")
    return re.sub(r"^(https:.*):443$|^(http:.*):80$", r"\1\2", value)


def hosts(name: str) -> list[str]:
    values = text(name).lower().replace(",", " ").split()
    for value in values:
        if not re.fullmatch(HOST, value):
            refuse(name, f"takes host names with no scheme, port or wildcard, not {value!r}.")
    return values


def proxy(name: str, default: str) -> str:
    value = text(name, default)
    try:
        return value if value in ("", "*") else str(ipaddress.ip_address(value))
    except ValueError:
        refuse(name, f"must be the proxy's IP address, or *, not {value!r}.")


def database(name: str, default: Path) -> dict[str, Any]:
    value = text(name, f"sqlite:///{quote(str(default))}")
    hint = "must look like postgresql://user:password@host/database, with special characters %-encoded."
    try:
        config = dict(dj_database_url.parse(value, conn_max_age=None))
    except ValueError:
        refuse(name, hint)
    if not config["NAME"] or not value.startswith(("postgres://", "postgresql://", "sqlite:///")):
        refuse(name, hint)
    return config


def broker(name: str, default: Path) -> str:
    value = text(name, f"sqla+sqlite:///{quote(str(default))}?timeout=30")
    if not value.startswith(("sqla+sqlite:///", "redis+socket:///")) and not _is_url(
        value, ("redis", "rediss")
    ):
        refuse(name, "must look like redis://host:6379/0. Leave it unset for the built-in broker.")
    return _verifying(name, value) if value.lower().startswith("rediss:") else value


def _verifying(name: str, url: str) -> str:
    """kombu accepts any certificate unless the address says otherwise, or if it cannot read what it says."""
    parts = urlsplit(url)
    options = {"ssl_cert_reqs": "required"} | dict(parse_qsl(parts.query))
    wanted = options["ssl_cert_reqs"].lower().removeprefix("cert_")
    if wanted not in ("required", "optional", "none"):
        refuse(name, "takes required, optional or none for ssl_cert_reqs.")
    options = {"ssl_check_hostname": str(wanted != "none").lower()} | options | {"ssl_cert_reqs": wanted}
    return parts._replace(query=urlencode(options)).geturl()


def secret_key(name: str, file: Path) -> str:
    if key := text(name):
        if len(key) < MIN_KEY_LENGTH or len(set(key)) < 5:
            refuse(
                name, f"must be {MIN_KEY_LENGTH} or more random characters. Leave it unset to have one made."
            )
        return key
    try:
        with FileLock(file.parent / "locks" / "secret-key"):
            if not file.exists() or len(file.read_text()) < MIN_KEY_LENGTH:
                file.touch(mode=0o600)
                file.write_text(secrets.token_urlsafe(MIN_KEY_LENGTH))
            return file.read_text()
    except OSError as error:
        refuse(
            "QUIZGEN_DATA_DIR",
            f"must be a folder that quizgen can write to. {file.parent}: {error.strerror}.",
        )


def refuse_misspelt_names() -> None:
    endings = {name.removeprefix("QUIZGEN_"): name for name in _known}
    for name in sorted(set(os.environ) - _known):
        if name.startswith("QUIZGEN_"):
            for near in difflib.get_close_matches(name.removeprefix("QUIZGEN_"), endings, n=1, cutoff=0.72):
                refuse(name, f"is not a setting. Did you mean {endings[near]}?")
