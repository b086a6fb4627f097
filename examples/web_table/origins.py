"""Which pages may connect. It guards against cross-site WebSocket hijacking and DNS rebinding."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

_USUAL_PORTS = {"http": 80, "https": 443}


def origin_of(address: str) -> str:
    """The origin of a page's address, spelt as a browser sends it."""
    parts = urlsplit(address)
    if parts.scheme not in _USUAL_PORTS or not parts.hostname or "*" in parts.hostname:
        raise ValueError("it must be like https://cards.example.org")
    host = parts.hostname.encode("idna").decode()
    port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}"


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def may_connect(host: str, origin: str | None, on_loopback: bool, public: Collection[str]) -> bool:
    """Whether these Host and Origin headers are those of our own page, or of no page at all.

    A proxy may rewrite the Host, so one of the `public` origins is enough by itself.
    """
    if origin in public:
        return True
    try:
        name = urlsplit(f"//{host}").hostname
        if origin is None and name in [urlsplit(each).hostname for each in public]:
            return True
        is_ours = not on_loopback or is_loopback(name)
        return is_ours and (origin is None or urlsplit(origin).netloc == host)
    except ValueError:
        return False
