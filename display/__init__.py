"""What people see: the view of each role, the feed and the pages.

Private: any release may change it. The supported API is `puzzle_hall`.
"""
