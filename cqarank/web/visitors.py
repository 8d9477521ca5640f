"""A forum's visitors, who have no token: the sites that they may come from, and how often."""

import ipaddress
import math
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from urllib.parse import urlsplit

from cqarank.errors import InputError

_DEFAULT_PORTS = {"http": 80, "https": 443}
_MINUTE = 60
# One subscriber usually holds a whole IPv6 network with a prefix of so many bits.
_SUBSCRIBER_BITS = 64


class Visitors:
    def __init__(
        self, origins: Iterable[str], rate: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """Each address may send `rate` requests in the minute that starts with its first."""
        self.origins, self.rate = frozenset(map(_origin, origins)), rate
        self._clock = clock
        self._windows: OrderedDict[str, tuple[float, int]] = OrderedDict()
        """For each sender, when its minute ends and how many requests it has sent."""

    def seconds_to_wait(self, address: str) -> int:
        """Count a request, and return how long its sender must wait. Within the rate, that is 0."""
        now, sender = self._clock(), _sender(address)
        while self._windows and next(iter(self._windows.values()))[0] <= now:
            self._windows.popitem(last=False)
        end, count = self._windows.get(sender, (now + _MINUTE, 0))
        self._windows[sender] = end, count + 1
        return 0 if count < self.rate else math.ceil(end - now)


def _origin(written: str) -> str:
    """The origin as a browser writes it in the Origin header."""
    try:
        parts = urlsplit(written.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
        is_bare = not (parts.path.strip("/") or parts.query or parts.fragment or parts.username)
        if parts.scheme in _DEFAULT_PORTS and name and "*" not in name and is_bare:
            host = f"[{name}]" if ":" in name else name
            ending = "" if port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{port}"
            return f"{parts.scheme}://{host}{ending}"
    except ValueError:
        pass
    raise InputError(
        f"{written!r} is no origin; give each in full and with no path, as in https://forum.example"
    )


def _sender(address: str) -> str:
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> (128 - _SUBSCRIBER_BITS))
