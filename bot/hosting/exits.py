"""The exit statuses of `cubit run`, which tell a supervisor whether to start it again."""

EXIT_RETRY = 1
# EX_CONFIG of sysexits.h. Discord allows 1,000 logins a day, so these must not be restarted.
EXIT_CONFIG = 78


class RunError(Exception):
    """A fault that ends the process. The message is one sentence for the operator."""

    def __init__(self, sentence: str, status: int) -> None:
        super().__init__(sentence)
        self.status = status
