"""Each role's view of the event, built field by field from what that role may know."""
