"""Each kind of engagement and of topic, stated in one place. `table.py` says what a kind owes."""
