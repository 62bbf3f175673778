"""Paper: prints sheets, finds them in pictures and reads their marks.

Private: any release may change it. The supported API is `puzzle_hall`.
"""
