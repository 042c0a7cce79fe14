"""Runs Windows' Python under wine, on Linux: the tests, the Windows download, or any other program.

    python tools/wine.py FOLDER test [PYTEST'S ARGUMENTS]
    python tools/wine.py FOLDER build
    python tools/wine.py FOLDER run PROGRAM.exe [ARGUMENTS]

FOLDER keeps the Python, wine's drive and the finished download. It needs micromamba and uv on the PATH, and
Debian's wine, wine64 and binutils-mingw-w64-x86-64. To run that Python itself, the program is `python`.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
PYTHON = "3.11"
_LINKER = "x86_64-w64-mingw32-ld"
# Rust's libraries, such as pydantic's core, take random bytes from a DLL that wine 8 lacks.
_FORWARDER = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, folder: Path) -> None:
        self._home, self._prefix = folder / "python", folder / "prefix"
        self.python = str(self._home / "python.exe")
        self._variables = os.environ | {
            "WINEPREFIX": str(self._prefix),
            "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
            # No offer to download .NET or a browser; and Microsoft's C library, since numpy needs all of it.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",
            "LC_ALL": "C.UTF-8",
        }

    def prepare(self) -> None:
        if not Path(self.python).exists():
            create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(self._home)]
            source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
            subprocess.run([*create, *source, f"python={PYTHON}"], check=True)
            shutil.rmtree(self._home / "lib", ignore_errors=True)  # pip for Linux, which would hide Lib
        install = ["uv", "pip", "install", "--quiet", "--target", str(self._home / "Lib" / "site-packages")]
        wheels = ["--python-platform", "windows", "--python-version", PYTHON, "--only-binary", ":all:"]
        subprocess.run([*install, *wheels, "-r", "pyproject.toml", "--all-extras"], cwd=CHECKOUT, check=True)
        system = self._prefix / "drive_c" / "windows" / "system32"
        if not (forwarder := system / "bcryptprimitives.dll").exists():
            if self.run(["winecfg", "-v", "win10"]):
                sys.exit("wine does not start.")
            (system / "ucrtbase.dll").unlink(missing_ok=True)
            shutil.copy(self._home / "ucrtbase.dll", system)
            (definition := self._prefix / "forwarder.def").write_text(_FORWARDER, encoding="ascii")
            subprocess.run([_LINKER, "--shared", "--entry=0", "-o", forwarder, definition], check=True)

    def run(self, command: list[str], folder: Path | None = None) -> int:
        variables = dict(self._variables)
        if command[0] == self.python:  # any other program must do without this Python's DLLs
            variables["WINEPATH"] = windows_path(self._home / "Library" / "bin")
            variables["PYTHONPATH"] = windows_path(CHECKOUT)
        # Python under wine cannot start with its output in a file, so a pipe stands between.
        with subprocess.Popen(
            ["wine", *command], cwd=folder, env=variables,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        ) as program:  # fmt: skip
            assert program.stdout
            while output := os.read(program.stdout.fileno(), 65536):
                os.write(sys.stdout.fileno(), output)
        return program.returncode


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("job", choices=("test", "build", "run"))
    parser.add_argument("rest", nargs=argparse.REMAINDER, metavar="ARGUMENTS")
    args = parser.parse_args()
    if missing := [name for name in ("wine", "micromamba", "uv", _LINKER) if not shutil.which(name)]:
        parser.error(f"not on the PATH: {', '.join(missing)}")
    if args.job == "run" and not args.rest:
        parser.error("run needs a program")
    wine = Wine(folder := args.folder.resolve())
    wine.prepare()
    if args.job == "test":
        return wine.run([wine.python, "-m", "pytest", *args.rest], CHECKOUT)
    if args.job == "build":
        return wine.run([wine.python, "tools/build.py", windows_path(folder), *args.rest], CHECKOUT)
    program, *arguments = args.rest
    return wine.run([wine.python if program == "python" else program, *arguments])


if __name__ == "__main__":
    sys.exit(main())
