"""PropBank's frame files: the rolesets, the words that evoke them and the roles that they take."""

import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from pipeline.errors import FileError


class Roleset(NamedTuple):
    name: str
    aliases: list[str]  # a lemma, a space, and n, v or j
    signature: str  # the numbered roles with their functions, such as "0PAG 1PPT"
    verb_class: str  # in VerbNet, or empty


def read_frame_files(archive: Path) -> list[Roleset]:
    """The rolesets of a tar archive, by name. A few released files are malformed, and are read as far as they go."""
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True, recover=True)
    rolesets: list[Roleset] = []
    try:
        with tarfile.open(archive) as members:
            for member in members:
                if member.name.endswith(".xml") and (file := members.extractfile(member)):
                    rolesets += _rolesets(etree.parse(file, parser))
    except (tarfile.TarError, zlib.error, EOFError, etree.XMLSyntaxError):
        rolesets = []
    if not rolesets:
        raise FileError(archive, "is not a whole tar archive of PropBank's frame files.")
    return sorted(rolesets)


def _rolesets(tree: etree._ElementTree) -> Iterator[Roleset]:
    for roleset in tree.iter("roleset"):
        classes = (link.get("class", "") for link in roleset.iter("rolelink") if link.get("resource") == "VerbNet")
        yield Roleset(
            roleset.get("id", ""),
            [f"{(alias.text or '').strip().lower()} {alias.get('pos')}" for alias in roleset.iter("alias")],
            " ".join(f"{role.get('n')}{role.get('f')}".upper() for role in roleset.iter("role")),
            next(classes, "").partition("-")[0],
        )
