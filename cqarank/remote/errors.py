"""The errors of a remote service, grouped by what the caller should do about them."""

from cqarank.errors import InputError


class ServiceError(InputError):
    """The service failed, or could not be reached."""


class TransientError(ServiceError):
    """A retry may succeed. `wait` is the number of seconds that the service asked us to wait."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


class RateLimitError(TransientError):
    """The service takes no more requests for now."""


class BadRequestError(ServiceError):
    """The service objects to what the request holds."""


class TooLongError(ServiceError):
    """The request holds more text than the service can read."""
