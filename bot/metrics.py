"""What the bot counts about itself, in Prometheus's terms."""

from prometheus_client import CollectorRegistry, Counter, Histogram

# Cubit defers at 2 seconds, and Discord gives up at 3.
_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 3.0, 10.0)


class Metrics:
    """One bot's figures, in a registry of their own. Labels must never hold a user's text."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self._interactions = Counter(
            "cubit_interactions",
            "Commands, button presses and autocomplete requests handled.",
            ("name", "outcome"),
            registry=self.registry,
        )
        self._seconds = Histogram(
            "cubit_interaction_seconds",
            "Time taken to handle an interaction.",
            ("name",),
            buckets=_BUCKETS,
            registry=self.registry,
        )
        self._posts = Counter(
            "cubit_posts",
            "Attempts to post or edit a message that is not a reply.",
            ("kind", "outcome"),
            registry=self.registry,
        )

    def interaction(self, name: str, outcome: str, seconds: float) -> None:
        """Count one interaction, whose outcome is `done`, `refused` or `failed`."""
        self._interactions.labels(name, outcome).inc()
        self._seconds.labels(name).observe(seconds)

    def post(self, kind: str, outcome: str) -> None:
        """Count one attempt at a summary, a reminder or the board."""
        self._posts.labels(kind, outcome).inc()
