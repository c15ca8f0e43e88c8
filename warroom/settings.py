"""Settings, all from the environment. docs/operators.md lists the variables."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import certifi
import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured

from warroom.datadir import open_data_dir, stored_secret_key

django_stubs_ext.monkeypatch()
env = environ.Env()


def _whole_number(name: str, default: int) -> int:
    text = env.str(name, default="").strip() or str(default)
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, 0 or more")
    return int(text)


def _folder_of(package: str) -> Path:
    """Found without importing the package, of which only files are wanted."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ImproperlyConfigured(f"The package {package} is missing. Install Warroom again")
    return Path(spec.origin).parent


# A wheel carries templates/ and static/ inside the package; a clone has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DEMO = env.bool("WARROOM_DEMO", default=False)
DEBUG = env.bool("WARROOM_DEBUG", default=False)
DATA_DIR = open_data_dir(env.str("WARROOM_DATA_DIR", default=""), demo=DEMO)
SECRET_KEY = env.str("WARROOM_SECRET_KEY", default="") or stored_secret_key(DATA_DIR)

# Where the site is reached

SITE_URL = env.str("WARROOM_URL", default="").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    _site = urlsplit(SITE_URL)
    if _site.scheme not in ("http", "https") or not _site.hostname or _site.path:
        raise ImproperlyConfigured("WARROOM_URL must look like https://war.example.org")
    ALLOWED_HOSTS.append(_site.hostname)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
_HTTPS = SITE_URL.startswith("https:")
PROXY_COUNT = _whole_number("WARROOM_PROXIES", default=int(_HTTPS))
if _HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _site.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SILENCED_SYSTEM_CHECKS = [
        # HSTS for subdomains: the site serves none, and would break a forum's plain-HTTP ones.
        "security.W005",
        # HSTS preloading: it needs the above, and only the domain's owner can choose it.
        "security.W021",
    ]

# docs/limits.md has every limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 2**19  # a form's text, or an API call's body
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2_000
DATA_UPLOAD_MAX_NUMBER_FILES = 5

# Services

_DATABASE: dict[str, Any] = (
    env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", default="")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "warroom.sqlite3"}
)
if "sqlite" in _DATABASE.get("ENGINE", ""):
    _DATABASE["CONN_MAX_AGE"] = None
    _DATABASE["OPTIONS"] = {
        # A deferred transaction that turns to writing fails at once, instead of waiting its turn.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # A large realm's day rewrites the same pages in each slice, so they are kept at hand.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-16000; "
        "PRAGMA wal_autocheckpoint=20000; PRAGMA temp_store=MEMORY",
    }
elif "postgresql" in _DATABASE.get("ENGINE", ""):
    _DATABASE |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
    _DATABASE["OPTIONS"] = {"connect_timeout": 5, **_DATABASE.get("OPTIONS", {})}
else:
    raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://")
DATABASES = {"default": _DATABASE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

EMAIL_ENABLED = bool(env.str("EMAIL_URL", default=""))
_MAIL = env.email_url_config(env.str("EMAIL_URL", default="") or "dummymail://")
if _MAIL["EMAIL_BACKEND"] == env.EMAIL_SCHEMES["smtp"]:
    _MAIL["EMAIL_BACKEND"] = "warroom.tls.MailBackend"
vars().update(_MAIL)
DEFAULT_FROM_EMAIL = env.str("WARROOM_FROM_EMAIL", default="warroom@localhost")
EMAIL_TIMEOUT = 10

# Where webhooks may point, besides Discord.
_ADDRESS = r"https?://[a-z0-9.-]+(:[0-9]{1,5})?(/[\w.-]+)*"
WEBHOOK_ORIGINS = [
    origin.rstrip("/")
    for origin in env.str("WARROOM_WEBHOOK_ORIGINS", default="").replace(",", " ").split()
]
if not all(re.fullmatch(r"https?://[a-z0-9.-]+(:[0-9]{1,5})?", it) for it in WEBHOOK_ORIGINS):
    raise ImproperlyConfigured("WARROOM_WEBHOOK_ORIGINS must look like https://chat.example.org")

# The drand beacon

BEACON_RELAYS = [
    relay.rstrip("/")
    for relay in env.str("WARROOM_BEACON_URL", default="").replace(",", " ").split()
]
if len(BEACON_RELAYS) > 5 or not all(re.fullmatch(_ADDRESS, it, re.ASCII) for it in BEACON_RELAYS):
    raise ImproperlyConfigured(
        "WARROOM_BEACON_URL must look like https://api.drand.sh, with commas between up to 5 relays"
    )

# The Discord bot

DISCORD_PUBLIC_KEY = env.str("WARROOM_DISCORD_PUBLIC_KEY", default="").strip()
DISCORD_BOT_TOKEN = env.str("WARROOM_DISCORD_BOT_TOKEN", default="").strip()
DISCORD_API = env.str("WARROOM_DISCORD_API", default="").strip().rstrip("/")
DISCORD_API = DISCORD_API or "https://discord.com/api/v10"
DISCORD_BOT = bool(DISCORD_PUBLIC_KEY and DISCORD_BOT_TOKEN)
if bool(DISCORD_PUBLIC_KEY) != bool(DISCORD_BOT_TOKEN):
    raise ImproperlyConfigured("Set both WARROOM_DISCORD_PUBLIC_KEY and WARROOM_DISCORD_BOT_TOKEN")
if DISCORD_BOT and not re.fullmatch(r"[0-9a-fA-F]{64}", DISCORD_PUBLIC_KEY):
    raise ImproperlyConfigured("WARROOM_DISCORD_PUBLIC_KEY must be 64 hexadecimal digits")
if DISCORD_BOT and not re.fullmatch(r"[!-~]+", DISCORD_BOT_TOKEN):
    raise ImproperlyConfigured("WARROOM_DISCORD_BOT_TOKEN must be the token alone, with no spaces")
if not re.fullmatch(_ADDRESS, DISCORD_API, re.ASCII):
    raise ImproperlyConfigured("WARROOM_DISCORD_API must look like https://discord.com/api/v10")

REDIS_URL = env.str("REDIS_URL", default="")
if REDIS_URL:
    if not REDIS_URL.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://")
    # Without these, Celery checks no certificate. The URL's own ssl_ options come first.
    _TLS = {"ssl_cert_reqs": "required", "ssl_ca_certs": certifi.where()}
    CELERY_BROKER_USE_SSL = _TLS if REDIS_URL.startswith("rediss:") else {}
    CACHES = {
        "default": {
            "BACKEND": "warroom.cache.SharedCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1, **CELERY_BROKER_USE_SSL},
        }
    }

CELERY_TASK_ALWAYS_EAGER = not REDIS_URL
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for Redis, however long it is away
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": 5,
    "socket_timeout": 30,
    # With it, a worker that has a task in hand dies when Redis goes. A lost task does no harm.
    "ack_emulation": False,
}
# Due times live in the database, so the beat keeps no file, and any sweep does for all before it.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
# With the beacon off, what was opened while it was on must still be found, and staff told.
_SECONDS_BETWEEN = {"sweep": 5.0, "deliver": 5.0, "beacon": 1.0 if BEACON_RELAYS else 30.0}
CELERY_BEAT_SCHEDULE = {
    name: {
        "task": f"warroom.home.tasks.{name}",
        "schedule": every,
        "options": {"expires": 2 * every},
    }
    for name, every in _SECONDS_BETWEEN.items()
}

HEAVY_READS_APART = True  # in warroom/web/heavy/'s processes. Most tests do without them

# Where a lower layer calls one that it may not import

HELP_THE_CLOCK = "ledgers.services.clock.help_the_clock"  # for warroom/world/lock.py
LEDGER_LISTENER = "battles.services.listener.BattlesListener"  # for ledgers/listener.py

# Django

INSTALLED_APPS = [
    "warroom.ops",
    "warroom.discord",
    "battles.games.azgh_raban",
    "battles.games.beer_cart",
    "battles.rolls",
    "battles.plots",
    "battles.tourneys",
    "battles",
    "ledgers",
    "warroom.notices",
    "warroom.pictures",
    "warroom.world",
    "warroom.accounts",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "warroom.web.middleware.content_security_policy",  # first, so that no answer passes it by
    "warroom.web.middleware.public_address",
    "django.middleware.security.SecurityMiddleware",
    "warroom.web.middleware.compress_fonts",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "warroom.web.direction.drop_direction_controls",  # before the length above is taken
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    # Last, as their pages show who is signed in.
    "warroom.web.middleware.limit_bodies",
    "warroom.web.errors.wrong_method_page",
]
ROOT_URLCONF = "warroom.urls"
WSGI_APPLICATION = "warroom.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["warroom.web.templatetags.ui", "ledgers.templatetags.heraldry"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "warroom.dashboard.context.site",
            ],
        },
    }
]
FORM_RENDERER = "warroom.web.rendering.FormRenderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [
    _ASSETS / "static",
    ("leaflet", _folder_of("leaflet") / "static" / "leaflet"),
    ("fonts/sans", _folder_of("font_source_sans_pro") / "files"),
    ("fonts/serif", _folder_of("font_source_serif_pro") / "files"),
]
WHITENOISE_IMMUTABLE_FILE_TEST = f"^{STATIC_URL}fonts/"
WHITENOISE_MIMETYPES = {".ttf": "font/ttf"}
WHITENOISE_USE_FINDERS = True  # so that no install needs collectstatic
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en-gb"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "uvicorn": {"level": "ERROR"},  # it warns of each malformed request
    },
}

# Accounts

AUTH_USER_MODEL = "accounts.Member"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "warroom.members.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "optional" if EMAIL_ENABLED else "none"
ACCOUNT_SESSION_REMEMBER = True
# A whole LAN party comes from one address. Guessing is held back by the limit for each name.
ACCOUNT_RATE_LIMITS = {
    "signup": "60/m/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
}
ALLAUTH_TRUSTED_PROXY_COUNT = PROXY_COUNT

_DISCORD_APP = {
    "client_id": env.str("WARROOM_DISCORD_CLIENT_ID", default=""),
    "secret": env.str("WARROOM_DISCORD_SECRET", default=""),
}
DISCORD_SIGN_IN = all(_DISCORD_APP.values())
if DISCORD_SIGN_IN:
    INSTALLED_APPS.append("allauth.socialaccount.providers.discord")
    SOCIALACCOUNT_PROVIDERS = {"discord": {"APPS": [_DISCORD_APP], "SCOPE": ["identify"]}}
    SOCIALACCOUNT_AUTO_SIGNUP = False  # a newcomer chooses the name that the forum knows
elif any(_DISCORD_APP.values()):
    raise ImproperlyConfigured("Set both WARROOM_DISCORD_CLIENT_ID and WARROOM_DISCORD_SECRET")

# API

_API_RATE = _whole_number("WARROOM_API_RATE", default=0)
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["warroom.accounts.authentication.BearerToken"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "warroom.web.api.Pages",
    "DEFAULT_PARSER_CLASSES": ["warroom.web.bodies.BoundedJsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "warroom.web.schema.Schema",
    "DEFAULT_THROTTLE_CLASSES": [
        "rest_framework.throttling.AnonRateThrottle",
        "rest_framework.throttling.UserRateThrottle",
    ],
    "DEFAULT_THROTTLE_RATES": {
        "anon": f"{_API_RATE or 600}/min",
        "user": f"{_API_RATE or 1200}/min",
    },
    "EXCEPTION_HANDLER": "warroom.web.errors.api_error",
    "NUM_PROXIES": PROXY_COUNT,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Warroom",
    "VERSION": "1",
    "DESCRIPTION": "Public data needs no token. Make one under Account to write.",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "POSTPROCESSING_HOOKS": [],
    # That check reads tables which a new site has yet to make. The schema is the same on every
    # site, and tests/limits/test_production.py holds it to no warnings.
    "ENABLE_DJANGO_DEPLOY_CHECK": False,
}
