"""What the ledgers announce, for the battles app, which they may not import."""

from django.dispatch import Signal

# Something changed that a tally may have read. Sent with `actor`.
ledgers_edited = Signal()

# A House's holders changed. Sent with `actor` and `house`.
holders_changed = Signal()

# A day ended with an army at a castle's gates. Sent with `blockade`, `dead` and `at`.
blockade_day_ended = Signal()

# The clock is alive: sent about twice a minute, under the write lock.
clock_beat = Signal()
