"""What goes into a download, as PyInstaller is told it. tools/build.py runs this in PyInstaller's process."""

import re
import sys
import tomllib
from pathlib import Path
from typing import Any

from tools.download.notices import notices, write_notices

CHECKOUT = Path(__file__).resolve().parents[2]
HERE = Path(__file__).resolve().parent
SETTINGS = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
VERSION: str = SETTINGS["project"]["version"]
WINDOWED, CONSOLE = "Red Winter", "redwinter"

_UNUSED_MODULES = (
    *("tkinter", "curses", "readline", "_uuid", "dbm", "doctest", "unittest", "pydoc_data"),
    *("setuptools", "pkg_resources", "mypy", "hypothesis", "pytest"),
    *("PIL", "pygments", "numpy.f2py", "numpy.testing", "pygame.docs", "pygame.examples", "pygame.tests"),
)
# Every system has these, and its graphics drivers may need a newer one than ours.
_SYSTEM_LIBRARIES = re.compile(r"lib(stdc\+\+|gcc_s|z)\.so|ucrtbase|api-ms-win", re.IGNORECASE)
_UNUSED_FONT = "freesansbold.ttf"
_UNDER_THE_LGPL = ("pygame", "bidi")


def data_files() -> dict[Path, Path]:
    """Each file that is no module, and its folder in the download: the same as in the wheel."""
    wheel = SETTINGS["tool"]["hatch"]["build"]["targets"]["wheel"]
    left_out = [CHECKOUT / name for name in wheel["exclude"]]
    return {
        path: Path(wheel["sources"].get(top, top), path.parent.relative_to(CHECKOUT / top))
        for top in wheel["only-include"]
        for path in sorted((CHECKOUT / top).rglob("*"))
        if path.is_file()
        and path.suffix not in (".py", ".pyc")
        and not any(map(path.is_relative_to, left_out))
    }


def _modules() -> list[str]:
    paths = sorted((CHECKOUT / "redwinter").rglob("*.py"))
    names = (".".join(path.relative_to(CHECKOUT).with_suffix("").parts) for path in paths)
    return [name.removesuffix(".__init__") for name in names]


def make(work: Path) -> None:
    """`work` holds icon.png, and gains the folder of licences."""
    from PyInstaller.building.api import COLLECT, EXE, PYZ
    from PyInstaller.building.build_main import Analysis

    # For the version in a crash log
    (facts := work / "METADATA").write_text(
        f"Metadata-Version: 2.1\nName: redwinter\nVersion: {VERSION}\n", encoding="utf-8"
    )
    data = data_files() | {facts: Path(f"redwinter-{VERSION}.dist-info")}
    found = Analysis(
        [str(HERE / "windowed.py"), str(HERE / "console.py")],
        pathex=[str(CHECKOUT)],
        datas=[(str(path), str(folder)) for path, folder in data.items()],
        hiddenimports=_modules(),
        excludes=list(_UNUSED_MODULES),
        module_collection_mode=dict.fromkeys(_UNDER_THE_LGPL, "pyc"),  # as files, which can be replaced
    )
    binaries, datas = (
        [
            row
            for row in rows
            if not (_SYSTEM_LIBRARIES.match(name := Path(row[0]).name) or name == _UNUSED_FONT)
        ]
        for rows in (found.binaries, found.datas)
    )
    files = [Path(row[1]) for row in (*found.pure, *found.scripts, *binaries, *datas) if row[1]]
    libraries = [Path(source) for _, source, kind in binaries if kind == "BINARY"]
    write_notices(notices(files, libraries), work / "Licences")

    archive, icon = PYZ(found.pure), None if sys.platform == "linux" else str(work / "icon.png")
    programs = [
        EXE(
            archive,
            [script for script in found.scripts if script[0] != other],
            name=name,
            console=name == CONSOLE,
            icon=icon,
            exclude_binaries=True,
        )
        # On macOS the first is the one that the app starts.
        for name, other in ((WINDOWED, "console"), (CONSOLE, "windowed"))
    ]
    folder = COLLECT(*programs, binaries, datas, name=WINDOWED)
    if sys.platform == "darwin":
        from PyInstaller.building.osx import BUNDLE

        identity = {"bundle_identifier": "redwinter.redwinter", "version": VERSION}
        BUNDLE(folder, name=f"{WINDOWED}.app", icon=icon, info_plist=_app_properties(), **identity)


def _app_properties() -> dict[str, Any]:
    """macOS hands a file or a link to SDL, which reports it as dropped on the window."""
    return {
        "CFBundleExecutable": WINDOWED,
        "LSBackgroundOnly": False,  # PyInstaller sets it if the last program is a console's
        "NSHighResolutionCapable": True,
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "Red Winter saved game",
                "CFBundleTypeExtensions": ["redwinter"],
                "CFBundleTypeRole": "Editor",
            }
        ],
        "CFBundleURLTypes": [
            {"CFBundleURLName": "Red Winter invitation", "CFBundleURLSchemes": ["ws", "wss"]}
        ],
    }
