"""Makes the download for the system that this runs on, and tries it.

    python tools/build.py FOLDER

It needs the `build` extra. docs/downloads.md says what the archive holds.
"""

import argparse
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # the checkout, not a copy that is installed
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from tools.download.checks import BrokenDownload, check
from tools.download.programs import CHECKOUT, HERE, VERSION, WINDOWED

_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
_RECIPE = """\
import pathlib, sys
sys.path.insert(0, {checkout!a})
from tools.download.programs import make
make(pathlib.Path(SPECPATH))
"""


def _draw_icon(path: Path, size: int) -> None:
    import pygame

    from redwinter.ui.icon import icon

    pygame.image.save(icon(size), path)


def _assemble(work: Path) -> Path:
    """The folder that a player will unpack."""
    _draw_icon(work / "icon.png", 1024)
    (recipe := work / "redwinter.spec").write_text(_RECIPE.format(checkout=str(CHECKOUT)), encoding="ascii")
    places = [f"--workpath={work / 'parts'}", f"--distpath={work / 'made'}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", "--log-level=WARN", *places, recipe], check=True)
    top = work / "made" / WINDOWED
    if _SYSTEM == "macos":
        shutil.rmtree(top)  # the app has it all
        top.mkdir()
        shutil.move(work / "made" / f"{WINDOWED}.app", top)
    elif _SYSTEM == "linux":
        _draw_icon(top / "redwinter.png", 256)
    shutil.move(work / "Licences", top)
    for path in (HERE / _SYSTEM).iterdir():
        # With this system's line ends, whatever git made of them
        (top / path.name).write_text(path.read_text(encoding="utf-8"), encoding="utf-8")
        if path.suffix == ".sh":
            (top / path.name).chmod(0o755)
    return top


def _pack(top: Path) -> Path:
    machine = platform.machine().lower().replace("amd64", "x86_64")
    stem = top.parent / f"redwinter-{VERSION}-{_SYSTEM}-{machine}"
    if _SYSTEM == "macos":  # zipfile would lose the app's symbolic links, and with them its signature
        subprocess.run(["ditto", "-c", "-k", "--keepParent", top, f"{stem}.zip"], check=True)
        return Path(f"{stem}.zip")
    if _SYSTEM == "windows":
        return Path(shutil.make_archive(str(stem), "zip", top.parent, top.name))
    with tarfile.open(archive := Path(f"{stem}.tar.xz"), "w:xz") as tar:
        tar.add(top, top.name, filter=_without_owner)
    return archive


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def _unpack(archive: Path, folder: Path) -> Path:
    folder.mkdir()
    if _SYSTEM == "windows":
        shutil.unpack_archive(archive, folder)
    elif _SYSTEM == "macos":
        subprocess.run(["ditto", "-x", "-k", archive, folder], check=True)
    else:
        subprocess.run(["tar", "-xf", archive], cwd=folder, check=True)
    return folder / WINDOWED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where the archive goes")
    folder: Path = parser.parse_args().folder.resolve()
    if not all(map(importlib.util.find_spec, ("PyInstaller", "PIL", "pygame"))):
        sys.exit('The build extra is missing. In the checkout: pip install ".[build]"')
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
            work = Path(scratch)
            print("Building.", flush=True)
            archive = _pack(_assemble(work))
            top = _unpack(archive, work / "Tolvajärvi 用户")  # as a player's own folder may be named
            for line in check(top, top.parent / "home"):
                print(line, flush=True)
            unpacked = sum(path.lstat().st_size for path in top.rglob("*"))
            archive = archive.replace(folder / archive.name)
    except (BrokenDownload, subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"No download was made: {error}")
    print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB, and {unpacked / 1e6:.0f} MB unpacked")


if __name__ == "__main__":
    main()
