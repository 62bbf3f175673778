"""Commands about the event itself: its plan, people, devices and clock."""
