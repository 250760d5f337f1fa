"""The one way to say no."""


class Refusal(Exception):  # noqa: N818 - an ordinary answer, not a fault
    """Nothing changed. The message is for the player: the cause, and a way forward."""
