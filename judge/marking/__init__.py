"""The marks of a round: filing its pages, entering and deciding, queries and corrections."""
