"""Files, packed as students pack them."""

import io
import json
import tarfile
import zipfile

import py7zr

NAME = "decision_tree_create.py"


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def tarred(files, compression="gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(as_bytes(content))
            archive.addfile(info, io.BytesIO(as_bytes(content)))
    return data.getvalue()


def seven_zipped(files, **options):
    data = io.BytesIO()
    with py7zr.SevenZipFile(data, "w", **options) as archive:
        for name, content in files.items():
            archive.writestr(as_bytes(content), name)
    return data.getvalue()


def notebook(*code):
    cells = [{"cell_type": "markdown", "source": "# My homework"}]
    cells += [{"cell_type": "code", "source": cell.splitlines(True)} for cell in code]
    return json.dumps({"cells": cells, "nbformat": 4}).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """A name may be a ZipInfo."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = 0o120777 << 16
    return info


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_bytes(content))
    return path


def folder(path, files):
    for name, content in files.items():
        write(path / name, content)
    return path
