"""What is the same for each puzzle of a page, and so is worked out once."""

from functools import cached_property

from judge.puzzles.boards.drawing import Box
from scanner.pictures import Picture, in_grey
from scanner.reading.canvas import Floats, corners_of, project
from scanner.reading.corner_marks import Landmarks
from scanner.reading.page_view import PageView
from scanner.reading.streaks import Streak, find_dust, find_streaks, without


class PagePicture:
    def __init__(self, picture: Picture, landmarks: Landmarks) -> None:
        self.picture, self.landmarks = picture, landmarks
        self._flat: dict[bytes, PageView] = {}

    @cached_property
    def grey(self) -> Picture:
        return in_grey(self.picture)

    @cached_property
    def streaks(self) -> list[Streak]:
        found = find_streaks(self.grey) if self.landmarks.may_be_a_scan else []
        return [streak for streak in found if self._is_on_the_page(streak)]

    @cached_property
    def clean(self) -> Picture:
        """In grey, without the streaks."""
        return without(self.grey, self.streaks)

    @cached_property
    def dust(self) -> list[Streak]:
        return find_dust(self.clean) if self.landmarks.may_be_a_scan else []

    def flat(self, view: Floats) -> PageView:
        """Each puzzle has its own view, but on flat paper they are the same."""
        whole = Box(0, 0, self.landmarks.paper.width, self.landmarks.paper.height)
        corners = project(corners_of(whole), view).round(2).tobytes()
        if corners not in self._flat:
            self._flat[corners] = PageView.of(self.clean, view, whole)
        return self._flat[corners]

    def _is_on_the_page(self, streak: Streak) -> bool:
        """Whether a line is on the page, and is not its edge or something on the desk."""
        marks = self.landmarks.in_picture[..., int(streak.sideways)]
        return len(marks) < 4 or bool(marks.min() < streak.path[0] < marks.max())
