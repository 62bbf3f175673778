"""From a reading to a verdict. A wrong verdict costs a title, and a review three seconds."""
