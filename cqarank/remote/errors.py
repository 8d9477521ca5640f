"""What can go wrong with a service, by what is to be done about it."""

from cqarank.errors import InputError


class ServiceError(InputError):
    """The fault is the service's, or lies on the way to it."""


class TransientError(ServiceError):
    """Another try may go better. `wait` is the seconds that the service asked for."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


class RateLimitError(TransientError):
    """The service takes no more requests for now."""


class BadRequestError(ServiceError):
    """The service objects to what the request holds."""


class TooLongError(ServiceError):
    """The request holds more text than the service can read."""
