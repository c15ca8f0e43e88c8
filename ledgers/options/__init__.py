"""What a member may do now. These stand above the services, to ask the same checks."""
