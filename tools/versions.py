"""Runs the tests at either end of the versions that pyproject.toml claims, in a new environment.

    python tools/versions.py oldest [PYTEST'S ARGUMENTS]    the oldest Python, and each dependency's floor
    python tools/versions.py newest [PYTEST'S ARGUMENTS]    the newest Python, and the newest of everything

It needs uv on the PATH, which finds or fetches the Python. Only wheels are installed, so a pass also shows
that no compiler is needed.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
_CLAIM = "Programming Language :: Python :: 3."


def claimed_pythons() -> list[str]:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    minors = sorted(int(line.removeprefix(_CLAIM)) for line in project["classifiers"] if _CLAIM in line)
    return [f"3.{minor}" for minor in minors]


def _uv(*args: str) -> None:
    if subprocess.run(["uv", "--quiet", *args], cwd=CHECKOUT).returncode:
        sys.exit(f"uv {' '.join(args[:2])} failed.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("end", choices=("oldest", "newest"))
    parser.add_argument("rest", nargs=argparse.REMAINDER, metavar="ARGUMENTS")
    args = parser.parse_args()
    if not shutil.which("uv"):
        parser.error("uv is not on the PATH")
    version = claimed_pythons()[0 if args.end == "oldest" else -1]
    with tempfile.TemporaryDirectory() as folder:
        _uv("venv", "--python", version, folder)
        python = str(Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python"))
        install = ("pip", "install", "--python", folder, "--only-binary", ":all:", "-r", "pyproject.toml")
        _uv(*install, "--extra", "dev")
        if args.end == "oldest":  # last, or a linter's own needs would lift a floor
            _uv(*install, "--upgrade", "--resolution", "lowest-direct")
        subprocess.run(["uv", "pip", "freeze", "--python", folder])
        variables = os.environ | {"PYTHONPATH": str(CHECKOUT)}
        return subprocess.run([python, "-m", "pytest", *args.rest], cwd=CHECKOUT, env=variables).returncode


if __name__ == "__main__":
    sys.exit(main())
