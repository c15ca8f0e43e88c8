"""A Hypothesis state machine that plays a war through the API.

`machine` deals the `moves` from a `deck`. A move finds or makes what it needs among the `scenes`,
and calls actions on the `site`, which holds every call to the `laws`.
"""

import pytest

pytest.register_assert_rewrite("tests.war_machine.laws")
