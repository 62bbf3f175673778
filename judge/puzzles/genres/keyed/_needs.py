"""Which of a key's layers a solver must draw."""

from typing import NamedTuple

from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Site


class Needs(NamedTuple):
    required: tuple[str, ...]
    alternatives: tuple[str, ...]
    """One must be whole. The others may be unfinished, but not wrong."""
    optional: tuple[str, ...]

    def least(self, key: Answer) -> list[Answer]:
        """Each way to show the key with nothing that could be left out."""
        return [
            {name: key[name] if name in (*self.required, chosen) else {} for name in key}
            for chosen in [it for it in self.alternatives if key[it]] or [""]
        ]

    def differences(self, answer: Answer, key: Answer) -> list[tuple[str, Site]]:
        def against(way: Answer) -> list[tuple[str, Site]]:
            found = []
            for name in (it for it in key if it not in self.optional):
                made = answer.get(name, {}).items()
                odd = (made - key[name].items()) | (way[name].items() - made)
                found += [(name, site) for site in sorted({site for site, _ in odd})]
            return found

        return min(map(against, self.least(key)), key=len)
