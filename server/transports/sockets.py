"""Opening a listening socket, and saying why that failed."""

import errno
import os
import socket

from server.config import WEB_PORT, CannotStart, Options


class PortTaken(CannotStart):
    pass


def listening_socket(bind: str | None, port: int, flag: str) -> socket.socket:
    """`flag` is the option that chose the port."""
    try:
        if bind in (None, "::") and socket.has_dualstack_ipv6():
            return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
        family = socket.AF_INET6 if bind and ":" in bind else socket.AF_INET
        return socket.create_server((bind or "", port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is already in use. Stop what is using it, or choose another with {flag}."
            raise PortTaken(problem) from None
        if error.errno == errno.EACCES:
            usual = Options.port if flag == "--port" else WEB_PORT
            problem = (
                f"This user may not listen on port {port}. Use {flag} {usual}, or see 'Port 22' in docs/hosting.md."
            )
        else:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
            problem = f"Can't listen on {bind or 'every interface'}: {cause}. Give --bind an address of this machine."
        raise CannotStart(problem) from None


def page_socket(options: Options) -> socket.socket:
    if options.web_port is not None:
        return listening_socket(options.bind, options.web_port, "--web-port")
    port = 0 if options.port == 0 else WEB_PORT
    try:
        return listening_socket(options.bind, port, "--web-port")
    except PortTaken:  # The host did not ask for this port, so any free one will do.
        return listening_socket(options.bind, 0, "--web-port")
