"""What is right: boards, rules, genres, verdicts and the rules of the competition."""
