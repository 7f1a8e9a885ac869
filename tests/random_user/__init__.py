"""A seeded random user, who never waits for the workers."""
