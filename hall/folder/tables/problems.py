"""Several refusals at once."""

from judge.refusal import Refusal

_MOST_SHOWN = 100


class Problems(Refusal):
    """All that is wrong with a file or folder, so that it can be mended in one go."""

    def __init__(self, problems: list[Refusal]) -> None:
        self.problems = [one for it in problems for one in each_of(it)]
        if (more := len(self.problems) - _MOST_SHOWN) > 1:
            self.problems[_MOST_SHOWN:] = [Refusal(f"and {more:,} more problems")]
        super().__init__("\n".join(map(str, self.problems)))


def each_of(refusal: Refusal) -> list[Refusal]:
    return refusal.problems if isinstance(refusal, Problems) else [refusal]


def refuse_any(problems: list[Refusal]) -> None:
    if problems:
        raise problems[0] if len(problems) == 1 else Problems(problems)
