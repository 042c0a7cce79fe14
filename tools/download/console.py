"""The download's `redwinter`."""

import sys

from redwinter.cli import main
from tools.download.start import start

start()
sys.exit(main())
