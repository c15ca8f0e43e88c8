"""What happened in public in a span of days, as a page, a post, a feed and in the API."""
