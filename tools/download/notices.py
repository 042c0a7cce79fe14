"""The licence of everything in a download, found from the files that went into it."""

import platform
import re
import shutil
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from redwinter.resources import ASSETS

_HERE = Path(__file__).parent
_TEXTS = _HERE / "licences"
_NOTICE_NAME = re.compile(r"licen[cs]e|copying|notice|^ofl|^lgpl", re.IGNORECASE)
_PYTHON_ITSELF = re.compile(r"(lib)?python[\d.]*($|\.(so|dll|dylib))", re.IGNORECASE)
_ABOUT = """\
Red Winter comes with the works below. Their licences are in the folders beside this file.

Those under the LGPL are unchanged, and are separate files or folders among the program's own, so you may
replace them with other versions. Each entry says where its source is.
"""


class Notice(NamedTuple):
    name: str
    licence: str
    source: str
    texts: dict[str, Path]
    """By the name that each is given in the download."""


class NoLicence(Exception):
    pass


def notices(files: Iterable[Path], libraries: Iterable[Path]) -> list[Notice]:
    """`files` is all that is bundled, and `libraries` the shared libraries among it. Raises NoLicence."""
    bundled = {path.resolve() for path in files}
    packages = [
        package
        for package in metadata.distributions()
        if package.name != "redwinter" and (package.name == "pyinstaller" or bundled & _files_of(package))
    ]  # PyInstaller's starter is in each program
    numpy = {path for package in packages if package.name == "numpy" for path in _files_of(package)}
    names = [
        path.name
        for path in libraries
        if path.resolve() not in numpy
        and not _PYTHON_ITSELF.match(path.name)  # numpy's licence lists its own
    ]
    found = [_python(), *_fonts(), *map(_package, packages), *library_notices(names)]
    return sorted(found, key=lambda notice: notice.name.lower())


def library_notices(names: Iterable[str]) -> list[Notice]:
    """Raises NoLicence for a file that libraries.toml does not know."""
    table = tomllib.loads((_HERE / "libraries.toml").read_text(encoding="utf-8"))
    used = {title for title, row in table.items() if row.get("built_in")}
    for name in names:
        titles = {title for title, row in table.items() if re.match(f"(?i)(lib)?({row['files']})", name)}
        if not titles:
            raise NoLicence(f"the licence of {name} is not known: add it to {_HERE / 'libraries.toml'}")
        used |= titles
    return [
        Notice(title, row["licence"], row["source"], _named(_TEXTS / f"{text}.txt" for text in row["texts"]))
        for title, row in table.items()
        if title in used
    ]


def write_notices(found: Iterable[Notice], folder: Path) -> None:
    entries = [_ABOUT]
    folder.mkdir()
    for notice in found:
        entries.append(f"{notice.name}\n    Licence: {notice.licence}\n    Source: {notice.source}\n")
        for name, text in notice.texts.items():
            (copy := folder / notice.name / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, copy)
    (folder / "README.txt").write_text("\n".join(entries), encoding="utf-8")


def _named(paths: Iterable[Path]) -> dict[str, Path]:
    return {path.name: path for path in paths}


def _files_of(package: metadata.Distribution) -> set[Path]:
    root = Path(str(package.locate_file(""))).resolve()
    return {root / file for file in package.files or ()}


def _python() -> Notice:
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts = [path for folder in folders for path in sorted(folder.glob("LICENSE*.txt"))]
    if not texts:
        raise NoLicence(f"this Python has no LICENSE.txt in {' or '.join(map(str, folders))}")
    return Notice(f"Python {platform.python_version()}", "PSF-2.0", "https://www.python.org", _named(texts))


def _fonts() -> Iterator[Notice]:
    families = {path.stem.partition("-")[0] for path in ASSETS.rglob("*.[ot]tf")}
    if unknown := families - {"Inter"}:
        raise NoLicence(f"the licence of the font {min(unknown)} is not known: add it to {__file__}")
    yield Notice("Inter", "OFL-1.1", "https://github.com/rsms/inter", _named([ASSETS / "fonts" / "OFL.txt"]))


def _package(package: metadata.Distribution) -> Notice:
    texts = {}
    for file in package.files or ():
        in_metadata = file.parts[0].endswith(".dist-info") and (
            "licenses" in file.parts or _NOTICE_NAME.search(file.name)
        )
        if in_metadata or file.name == "LGPL.txt":  # pygame-ce keeps it among its docs
            name = (
                "-".join(part for part in file.parts[1:] if part != "licenses") if in_metadata else file.name
            )
            texts[name] = Path(str(file.locate()))
    if not texts:
        raise NoLicence(f"the package {package.name} has no licence file")
    facts = package.metadata
    links = [link.partition(", ") for link in facts.get_all("Project-URL") or ()]
    for label in ("home", "source|code|repos|github"):  # the last comes first
        links = [link for link in links if re.search(label, link[0], re.IGNORECASE)] + links
    source = [link[2] for link in links] or facts.get_all("Home-page") or ["see its licence"]
    stated = [*(facts.get_all("License-Expression") or ()), *(facts.get_all("License") or ())]
    licence = next((text for text in stated if "\n" not in text), "see its folder")
    return Notice(f"{package.name} {package.version}", licence, source[0], texts)
