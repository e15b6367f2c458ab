"""Writes the tools' files, and keeps a record of them in their folder. The record decides whether
a file may be replaced, since a user's file may have any name and may look like one of these."""

import hashlib
import os
from pathlib import Path

from rankine_tools.errors import BadInput

RECORD = ".rankine-tools.files"


def entry_of(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode() + b"  " + os.fsencode(path.name) + b"\n"


def is_recorded(path: Path, content: bytes) -> bool:
    record = path.with_name(RECORD)
    return record.exists() and entry_of(path, content) in record.read_bytes()


def refuse_to_replace(path: Path) -> None:
    """Raises BadInput if the file holds anything but what these tools wrote to it."""
    content = path.read_bytes() if path.exists() else b""
    if content and not is_recorded(path, content):
        raise BadInput(f"{path} is in the way: this program has no record of writing it, or it has "
                       "been edited; move it")


def replace_whole(path: Path, content: bytes) -> None:
    """A full disk or a kill leaves the old file as it was."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with open(partial, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror}") from None
    finally:
        partial.unlink(missing_ok=True)


def write_own(path: Path, content: bytes) -> None:
    """The entry comes first, so that a kill leaves no file without one."""
    if not is_recorded(path, content):
        try:
            with open(path.with_name(RECORD), "ab") as record:
                record.write(entry_of(path, content))
        except OSError as error:
            raise OSError(f"cannot write {path}: {error.strerror}") from None
    replace_whole(path, content)
