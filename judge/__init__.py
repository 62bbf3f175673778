"""What is right: boards, rules, genres, verdicts and the rules of the competition.

Private: any release may change it. The supported API is `puzzle_hall`.
"""
