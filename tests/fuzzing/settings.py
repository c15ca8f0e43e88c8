"""The site's settings, with the API's rate limit from the environment."""

from warroom.settings import *  # noqa: F403
from warroom.settings import REST_FRAMEWORK, env

_rate = f"{env.int('WARROOM_API_RATE')}/min"
REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"] = {"anon": _rate, "user": _rate}
