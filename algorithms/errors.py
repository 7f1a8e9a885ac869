"""The errors whose messages are for the user. Any other exception is a bug."""


class Refusal(ValueError):
    """The request cannot be met; the message is a sentence that names the cause."""


class NoModel(Refusal):
    """The points are valid, but they define no model."""
