"""Pack an experiment as a study that JATOS can import."""

import json
from hashlib import sha256
from pathlib import Path
from uuid import NAMESPACE_OID, uuid5
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def write_jzip(path: Path, page: Path, name: str) -> None:
    """The archive holds the page and its assets, and never a data file that lies beside them.

    A changed page is another study to JATOS, so importing it cannot replace one that subjects are taking.
    """
    files = [page, *sorted(each for each in page.with_name("assets").rglob("*") if each.is_file())]
    contents = {file.relative_to(page.parent).as_posix(): file.read_bytes() for file in files}
    folder = f"{name}_{sha256(b''.join(contents.values())).hexdigest()[:8]}"
    entries = {f"{folder}/{file}": content for file, content in contents.items()}
    entries[f"{name}.jas"] = json.dumps(_properties(name, folder, page.name), indent=2).encode()
    with ZipFile(path, "w") as archive:
        for entry, content in entries.items():
            info = ZipInfo(entry)  # without a date, so that the same page gives the same archive
            info.external_attr = 0o644 << 16
            archive.writestr(info, content, ZIP_DEFLATED)


def _properties(name: str, folder: str, page: str) -> dict[str, object]:
    """Version 3 of JATOS's format for a study's properties."""

    def part(title: str) -> dict[str, object]:
        return {"uuid": str(uuid5(NAMESPACE_OID, f"{folder}/{title}")), "title": title, "active": True}

    # Unless the component is reloadable, a reload fails the run. A general multiple link can be opened again.
    component = part("Task") | {"htmlFilePath": page, "reloadable": True}
    batch = part("Default") | {"allowedWorkerTypes": ["Jatos", "GeneralMultiple", "PersonalMultiple"]}
    study = {
        "uuid": str(uuid5(NAMESPACE_OID, folder)),
        "title": name,
        "dirName": folder,
        "groupStudy": False,
        "linearStudy": False,
        "componentList": [component],
        "batchList": [batch],
    }
    return {"version": "3", "data": study}
