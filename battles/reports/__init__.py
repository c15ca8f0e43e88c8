"""Topics as forum posts: to copy, through the API, and sent to webhooks."""
