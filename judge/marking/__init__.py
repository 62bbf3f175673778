"""From a reading to a verdict. A wrong verdict costs a title, and a review three seconds."""

from judge.marking.interpretation import SURE
from judge.marking.verdicts import as_usual, mark

__all__ = ["SURE", "as_usual", "mark"]
