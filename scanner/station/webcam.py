"""A webcam, read all the time so that a photo is of now and not of the driver's buffer."""

import threading

import cv2
from cv2.typing import MatLike

from judge.refusal import Refusal

_WANTED = {cv2.CAP_PROP_FRAME_WIDTH: 3840, cv2.CAP_PROP_FRAME_HEIGHT: 2160}


class Webcam:
    def __init__(self, device: int | str) -> None:
        self._capture = cv2.VideoCapture(device)
        for setting, size in _WANTED.items():  # Drivers give the nearest that they have.
            self._capture.set(setting, size)
        found, frame = self._capture.read()
        if not found:
            raise Refusal(f"camera {device} gives no picture; is it plugged in, and free?")
        self._frame: MatLike | None = frame
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._film, daemon=True)
        self._thread.start()

    def _film(self) -> None:
        while not self._closing.wait(0.02):
            found, frame = self._capture.read()
            self._frame = frame if found else None

    def photo(self) -> bytes:
        frame = self._frame
        if frame is None:
            raise Refusal("the camera has stopped; plug it in and start the station again")
        return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self._capture.release()
