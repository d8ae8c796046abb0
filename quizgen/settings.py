"""Every setting comes from an environment variable or has a safe default; docs/deployment.md lists them."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from quizgen import environment as env

# Our matrices are small and our parallel work has its own threads, so NumPy's would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and the notices inside this package; a checkout has them beside it.
RESOURCE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = env.folder("QUIZGEN_DATA_DIR", platformdirs.user_data_path("quizgen"))
IMPORT_DIR = env.folder("QUIZGEN_IMPORT_DIR", DATA_DIR / "import")
# Holds only what can be built again from the installed dictionaries.
CACHE_DIR = env.folder("QUIZGEN_CACHE_DIR", DATA_DIR / "cache")
PREPARE_DATA_FOLDER = "quizgen.installation.prepare"
UPKEEP = ["quizgen.study.placement.upkeep.start_if_due", "quizgen.cache_upkeep.prune"]
CHECK_RETRY = "embeddings.inputs.check_retry"

SECRET_KEY = env.secret_key("QUIZGEN_SECRET_KEY", DATA_DIR / "secret-key")
DEBUG = False

PUBLIC_URL = env.origin("QUIZGEN_PUBLIC_URL")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *env.hosts("QUIZGEN_ALLOWED_HOSTS")]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(re.sub(r":\d+$", "", urlsplit(PUBLIC_URL).netloc))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
_https = PUBLIC_URL.startswith("https:")
TRUSTED_PROXY = env.proxy("QUIZGEN_TRUSTED_PROXY", "127.0.0.1" if _https else "")
if _https:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health/?$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    # HSTS for subdomains and preloading bind the school's other sites, which are not ours to decide for.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DATABASES = {"default": env.database("DATABASE_URL", DATA_DIR / "quizgen.sqlite3")}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    }
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
else:
    _options = {"connect_timeout": 5, "prepare_threshold": 2}
    DATABASES["default"]["OPTIONS"] = _options | DATABASES["default"].get("OPTIONS", {})
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
CORES = env.number("QUIZGEN_CORES", _cores)
JOB_NICENESS = env.number("QUIZGEN_JOB_NICENESS", 15)
# Each keeps up to 15 database connections, and PostgreSQL allows 100 unless told otherwise.
WEB_PROCESSES = env.number("QUIZGEN_WEB_PROCESSES", min(max(_cores, 2), 4))
CELERY_BROKER_URL = env.broker("CELERY_BROKER_URL", DATA_DIR / "broker.sqlite3")
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_WORKER_CONCURRENCY = CORES
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 0

MAX_UPLOAD_BYTES = env.number("QUIZGEN_MAX_UPLOAD_MB", 1024) * 2**20
DUMPS_URL = env.url("QUIZGEN_DUMPS_URL", "https://dumps.wikimedia.org")
WIKI_API_URL = env.url("QUIZGEN_WIKI_API_URL", "https://ja.wikipedia.org/w/api.php")
CHIVE_URL = env.url(
    "QUIZGEN_CHIVE_URL", "https://sudachi.s3-ap-northeast-1.amazonaws.com/chive/chive-1.3-mc90.tar.gz"
)
WORDNET_URL = env.url(
    "QUIZGEN_WORDNET_URL", "https://github.com/bond-lab/wnja/releases/download/v1.1/wnjpn.db.gz"
)
JMDICT_URL = env.url("QUIZGEN_JMDICT_URL", "https://www.edrdg.org/pub/Nihongo/JMdict_e.gz")
DOWNLOAD_HOSTS = [
    *(urlsplit(url).hostname for url in (DUMPS_URL, WIKI_API_URL, CHIVE_URL, WORDNET_URL, JMDICT_URL)),
    # GitHub sends the download of a release on to one of these.
    "release-assets.githubusercontent.com",
    "objects.githubusercontent.com",
    *env.hosts("QUIZGEN_DOWNLOAD_HOSTS"),
]
CONTACT = env.text("QUIZGEN_CONTACT")

INSTALLED_APPS = [
    "quizgen",
    "quizgen.accounts",
    "quizgen.questions",
    "quizgen.classroom",
    "quizgen.study",
    "quizgen.dictionary",
    "embeddings",
    "corpora",
    "corpora.wikimedia",
    "jobs",
    "common",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "quizgen.classroom.attempts.shortcut.answers_first",
    "csp.middleware.CSPMiddleware",
    "quizgen.middleware.repeats.ActOnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "quizgen.middleware.ended_login.EndedLoginMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "quizgen.middleware.limits.LimitsMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "quizgen.accounts.roles.RoleMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "quizgen.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [RESOURCE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "quizgen.navigation.navigation",
            ]
        },
    }
]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# A column of typed scores has a field for each learner of the largest class.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2100
# A learner who gave only a name has nothing but the session, so it lasts a school term and more.
SESSION_COOKIE_AGE = 180 * 24 * 3600
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = "home"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ja", "日本語")]
TIME_ZONE = env.time_zone("QUIZGEN_TIME_ZONE", "Asia/Tokyo")

# `serve` tells its web processes where it serves the files.
STATIC_URL = os.environ.get("SERVED_STATIC_URL", "/static/")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"refusals": {"()": "quizgen.logs.RefusalsInOneLine"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["refusals"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "bs4.dammit": {"level": "ERROR"},
        **{
            name: {"level": env.choice("QUIZGEN_LOG_LEVEL", "INFO", ["DEBUG", "INFO", "WARNING", "ERROR"])}
            for name in ("quizgen", "jobs")
        },
    },
}

env.refuse_misspelt_names()
