"""Puts it together: the command line, the server, the event log and the demo.

Private: any release may change it. The supported API is `puzzle_hall`.
"""
