"""Commands about what the hall is shown: the freeze, the ceremony and the screens."""
