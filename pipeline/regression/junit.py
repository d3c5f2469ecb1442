"""A night as JUnit XML: a test suite for each suite, and a case for each check."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pipeline.regression.verdict import Verdict, printable


def format_junit(verdicts: Sequence[Verdict]) -> str:
    root = Element("testsuites", _counts(verdicts), name="NightlyRegression")
    for verdict in verdicts:
        name, explanation = printable(verdict.suite), "\n\n".join(verdict.paragraphs)
        suite = SubElement(root, "testsuite", _counts([verdict]), name=name)
        for check in verdict.checks:
            case = SubElement(suite, "testcase", classname=f"nightly.{name}", name=printable(check.name))
            if check.failure:
                tag = "failure" if verdict.outcome else "error"
                SubElement(case, tag, message=printable(check.failure)).text = explanation
        SubElement(suite, "system-out").text = explanation
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'


def _counts(verdicts: Sequence[Verdict]) -> dict[str, str]:
    return {
        "tests": str(sum(len(verdict.checks) for verdict in verdicts)),
        "failures": str(sum(len(verdict.failures) for verdict in verdicts if verdict.outcome)),
        "errors": str(sum(len(verdict.failures) for verdict in verdicts if not verdict.outcome)),
        "time": f"{sum(verdict.seconds for verdict in verdicts):.2f}",
    }
