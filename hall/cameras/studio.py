"""Every desk's camera."""


class Cameras:
    def health(self) -> dict[int, str]:
        """The state of each desk that has had a camera: clear, covered, lost or off."""
        return {}
