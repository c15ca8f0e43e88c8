"""What touches a member across the apps: reset links from staff, and deleting an account."""
