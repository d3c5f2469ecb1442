"""XML parsing that expands no entity, loads no DTD and never reaches the network."""

from pathlib import Path

from lxml import etree

from pipeline.errors import FileError
from pipeline.runtime.files import read_bytes

MAX_DEPTH = 256  # libxml2's own limit

Element = etree._Element


def parse_xml(path: Path) -> Element:
    """The root element. The file's own declaration gives its encoding."""
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True)
    content = read_bytes(path)
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line ")[0].strip() if content else "the file is empty"
        if "depth" in cause:
            raise FileError(path, f"is nested over {MAX_DEPTH} deep. Is it the right file?", error.lineno) from None
        problem = f"is not well-formed XML: {cause}. Mend it, or copy the file again if it was cut short."
        raise FileError(path, problem, error.lineno) from None


def line_of(element: Element) -> int | None:
    return element.sourceline  # type: ignore[return-value]  # the stubs mistype it


def attribute(path: Path, element: Element, name: str) -> str:
    if value := element.get(name, "").strip():
        return value
    raise FileError(path, f'this <{element.tag}> has no "{name}" attribute. Add it.', line_of(element))


def count(path: Path, element: Element, name: str, *, least: int) -> int:
    """An attribute that counts characters."""
    value = attribute(path, element, name)
    if value.isdecimal() and len(value) < 20 and int(value) >= least:
        return int(value)
    problem = f'the {name} "{value}" is not a count of characters. Give a whole number, {least} or more.'
    raise FileError(path, problem, line_of(element))
