"""The odds as the site shows them, and the sandbox. Nothing here writes, or takes the lock."""
