"""Every error that a user can cause or mend. Each says what happened, why, and what to do."""


class ReqloomError(Exception):
    """The root of all our errors. `exit_status` is what the command line returns for it."""

    exit_status = 3

    def __init__(self, title: str, cause: str = "", hint: str = "") -> None:
        super().__init__(title, cause, hint)
        self.title = title
        self.cause = cause
        self.hint = hint

    def __str__(self) -> str:
        details = (line for part in (self.cause, self.hint) for line in part.splitlines())
        return "\n  ".join((self.title, *details))


class InputError(ReqloomError):
    """A file, folder, flag or setting from the user cannot be used."""

    exit_status = 2


class ToolError(ReqloomError):
    """A download, PlantUML or a language model failed."""
