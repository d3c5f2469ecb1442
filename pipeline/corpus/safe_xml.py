"""XML parsing that expands no entity, loads no DTD and never reaches the network."""

from pathlib import Path

from lxml import etree

from pipeline.errors import FileError
from pipeline.runtime.files import read_bytes

Element = etree._Element


def parse_xml(path: Path) -> Element:
    """The root element. The file's own declaration gives its encoding."""
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True)
    content = read_bytes(path)
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line ")[0].strip() if content else "the file is empty"
        problem = f"is not well-formed XML: {cause}. Mend it, or copy the file again if it was cut short."
        raise FileError(path, problem, error.lineno) from None


def line_of(element: Element) -> int | None:
    return element.sourceline  # type: ignore[return-value]  # the stubs mistype it
