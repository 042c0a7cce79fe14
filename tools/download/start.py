"""What both programs of a download do first."""

import multiprocessing
import os
import sys

from redwinter.storage.output_log import replace_missing_streams

_CERTIFICATES = (
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
)


def start() -> None:
    """In a child process, such as the computer's, this does the child's work and never returns."""
    replace_missing_streams()
    multiprocessing.freeze_support()
    # The bundled OpenSSL looks where the building system kept its certificates, and wss:// needs this one's.
    if sys.platform != "win32" and (found := next(filter(os.path.exists, _CERTIFICATES), None)):
        os.environ.setdefault("SSL_CERT_FILE", found)
