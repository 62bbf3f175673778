"""What a check finds."""

from dataclasses import dataclass

from judge.puzzles.boards.sites import Site, site_name


@dataclass(frozen=True)
class Fault:
    """One way in which an answer breaks one rule."""

    rule: str
    message: str
    sites: tuple[Site, ...] = ()
    at_points: bool = False
    """Whether the sites are grid points and borders rather than cells and lines."""

    def __str__(self) -> str:
        names = [site_name(site) for site in self.sites[:6]] + ["..."] * (len(self.sites) > 6)
        return f"{self.message} ({', '.join(names)})" if names else self.message
