"""Time and peak memory of building a knowledge base from a dump whose pages or items are repeated.

python -m benchmarks.knowledge_base DUMP TIMES [OPTION OF sluice entities kb]...
"""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.lexicons.streams import opened, plain_name


def enlarge(dump, times, out):
    """Each copy has titles and ids of its own."""
    with opened(dump) as file:
        content = file.read()
    is_xml = b"<mediawiki" in content[:1000]
    first = content.index(b"<page>" if is_xml else b"{")
    last = content.rindex(b"</mediawiki>" if is_xml else b"]")
    pieces = re.split(rb"(?<=<title>)" if is_xml else rb'(?<="title": ")|(?<="item", "id": "Q)', content[first:last])
    with out.open("wb") as file:
        file.write(content[:first])
        file.writelines((b"%d" % copy).join(pieces) for copy in range(1, times + 1))
        file.write(content[last:])


def main(dump, times, *options):
    with TemporaryDirectory() as folder:
        enlarge(Path(dump), int(times), large := Path(folder) / plain_name(Path(dump)))
        command = [Path(sys.executable).with_name("sluice"), "entities", "kb", large, "--out", f"{folder}/kb", *options]
        started = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
        size = large.stat().st_size >> 20
        print(f"{size} MB: {wall:.1f} s, {cpu:.1f} CPU s, largest process {usage.ru_maxrss >> 10} MB, status {status}")


if __name__ == "__main__":
    main(*sys.argv[1:])
