"""The one error that users are meant to see."""


class Refusal(Exception):
    """An input or a command that is not accepted, with its cause and, if known, its place."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        place = [self.source] if self.source else []
        if self.line is not None:
            place.append(f"line {self.line}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


class Needless(Refusal):
    """It asks for what is so already, so nothing is lost by refusing it."""
