"""A webcam, read all the time so that a photo is never an old frame from a buffer."""

import threading
import time

import cv2
from cv2.typing import MatLike

from judge.refusal import Refusal

_WANTED = {cv2.CAP_PROP_FRAME_WIDTH: 3840, cv2.CAP_PROP_FRAME_HEIGHT: 2160}
_FRAME_SIDE = 1280
_FRESH_S = 0.3
_STOPPED_S = 5


def as_photo(frame: MatLike) -> bytes:
    return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()


class Webcam:
    def __init__(self, device: int | str) -> None:
        self._capture = cv2.VideoCapture(device)
        for setting, size in _WANTED.items():  # Drivers give the nearest that they have.
            self._capture.set(setting, size)
        found, frame = self._capture.read()
        if not found:
            raise Refusal(f"camera {device} gives no picture; is it plugged in, and free?")
        self._frame: tuple[MatLike | None, float] = frame, time.monotonic()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._film, daemon=True)
        self._thread.start()

    def _film(self) -> None:
        while not self._closing.wait(0.02):
            found, frame = self._capture.read()
            self._frame = frame if found else None, time.monotonic()

    def photo(self) -> bytes:
        return as_photo(self.latest())

    def frame(self) -> bytes:
        """Small enough to send five times a second."""
        frame = self.latest()
        if (scale := _FRAME_SIDE / max(frame.shape)) < 1:
            frame = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()

    def latest(self) -> MatLike:
        """A driver that hangs leaves an old frame here, which must not pass for a new one."""
        deadline = time.monotonic() + _STOPPED_S
        while True:
            frame, filmed_at = self._frame
            if frame is not None and time.monotonic() - filmed_at < _FRESH_S:
                return frame
            if time.monotonic() > deadline:
                raise Refusal("the camera has stopped; plug it in and start the station again")
            time.sleep(0.02)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(_STOPPED_S)
        if not self._thread.is_alive():
            self._capture.release()
