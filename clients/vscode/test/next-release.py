"""Copies a VSIX as version 99.0.0 of the extension, whose wheel calls itself 99.0.0 too.

Usage: next-release.py OLD.vsix NEW.vsix
"""

import hashlib
import io
import re
import sys
from zipfile import ZipFile

VERSIONS = {
    "extension.vsixmanifest": rb'(<Identity [^>]*Version=")[^"]+',
    "extension/package.json": rb'("version": ")[^"]+',
    "osimlint/__init__.py": rb'(__version__ = ")[^"]+',
}


def renumber(source, target):
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name in VERSIONS:
                data = re.sub(VERSIONS[name], rb"\g<1>99.0.0", data, count=1)
            elif re.search(r"/osimlint-.*\.whl$", name):
                data = renumber(io.BytesIO(data), io.BytesIO()).getvalue()
            elif name.endswith(".sha256"):
                data = hashlib.sha256(data).hexdigest()
            new.writestr(name, data)
    return target


renumber(*sys.argv[1:])
