"""Proves that an installed copy plays a game, with its fonts, help and scenarios.

Run it with the installation's own Python, from a folder outside the checkout.
"""

import sys
from pathlib import Path

from redwinter import cli, resources

if __name__ == "__main__":
    if not resources.ASSETS.is_relative_to(Path(sys.prefix).resolve()):
        sys.exit(f"This is no installed copy: its files are in {resources.ASSETS}.")
    sys.exit(cli.main(["self-test"]))
