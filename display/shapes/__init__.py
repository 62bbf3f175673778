"""What the public feed and the bulletin hold. Outsiders build on these, so fields only ever join.

The views are built as plain dictionaries, for speed. Tests hold them against these types, and the
schema is made from them. Times are whole milliseconds on the event's clock.
"""

from pydantic import BaseModel, ConfigDict


class Shape(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)
