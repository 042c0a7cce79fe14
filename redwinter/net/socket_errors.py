"""Why a socket failed, in a few words. asyncio's own text repeats the address."""

import errno
import os
import sys


def socket_cause(error: OSError) -> str:
    if isinstance(error, ConnectionRefusedError):
        return "connection refused"
    if error.errno == errno.EADDRINUSE:
        return "address already in use"
    if sys.platform == "win32":  # its C library has no words for the numbers of its sockets
        import ctypes

        text = ctypes.FormatError(error.winerror or error.errno or 0)
    else:
        text = os.strerror(error.errno or 0)
    return text[:1].lower() + text[1:].rstrip(".")
