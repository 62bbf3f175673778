"""The limits on what is entered about competitors and teams."""

from typing import Annotated

from pydantic import Field, StringConstraints

HIGHEST_NUMBER = 65_535
"""The most that a sheet's code can carry."""
LONGEST_NAME = 200

Name = Annotated[
    str, StringConstraints(min_length=1, max_length=LONGEST_NAME, strip_whitespace=True)
]
Label = Annotated[str, StringConstraints(max_length=LONGEST_NAME, strip_whitespace=True)]
Desk = Annotated[int, Field(ge=1, le=HIGHEST_NUMBER, strict=True)]
