"""The members of a zip that may come from anyone, and from any system."""

import re
import unicodedata
import zipfile

_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800


def member_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so. Windows writes its DOS code page, or backslashes."""
    name = member.orig_filename
    if not member.flag_bits & _UTF8_FLAG:
        written = name.encode("cp437")
        try:
            name = written.decode("utf-8")
        except UnicodeDecodeError:
            name = written.decode("cp850")
    return composed(name.replace("\\", "/"))


def composed(name: str) -> str:
    """The name in one spelling (macOS splits é in two), and free of bytes that are not text."""
    return unicodedata.normalize("NFC", re.sub("[\ud800-\udfff]", "\ufffd", name))


def why_unreadable(member: zipfile.ZipInfo) -> str | None:
    """Worded to follow a name. None if the member can safely be read."""
    if member.flag_bits & _ENCRYPTED_FLAG:
        return "is locked with a password. Unzip it, and give the folder."
    # Only these methods stop unpacking at the size that the zip declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is zipped in an unusual way. Unzip it, and give the folder."
    return None


def member_bytes(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than the zip declares."""
    with archive.open(member) as stream:
        return stream.read(member.file_size)
