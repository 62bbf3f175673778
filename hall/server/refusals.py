"""How each kind of error is answered, over HTTP and websockets alike."""

import logging

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError
from pydantic import ValidationError
from typing_extensions import TypedDict

from judge.engine.actors import Forbidden
from judge.engine.wording import plainly
from judge.refusal import Refusal

_log = logging.getLogger(__name__)


class RefusalJson(TypedDict):
    error: str
    """The cause, for people. Its words may change, so go by the status."""


class Refused(Refusal):
    """A refusal with an HTTP status of its own."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status


def explain(error: Exception) -> tuple[int, str]:
    match error:
        case Refused():
            return error.status, error.cause
        case Refusal():
            return (403, error.cause) if isinstance(error, Forbidden) else (409, str(error))
        case ValidationError():
            return 400, plainly(error)[:300]
        case web.HTTPException():
            return error.status, error.reason.lower()
        case TimeoutError():
            return 408, "the request took too long to arrive"
        case ConnectionError() | web.RequestPayloadError() | HttpProcessingError():
            return 400, "the request was cut short or malformed"
    _log.error("A request failed", exc_info=error)
    return 500, "the server failed; its log has the cause"
