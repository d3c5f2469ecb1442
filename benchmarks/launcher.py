"""Run a command and write its seconds and peak kilobytes to a file: `python launcher.py FILE COMMAND...`.

Linux starts a process's peak at its parent's, so the parent has to be a small process of its own.
"""

import resource
import subprocess
import sys
from pathlib import Path
from time import perf_counter

if __name__ == "__main__":
    started = perf_counter()
    status = subprocess.call(sys.argv[2:])
    Path(sys.argv[1]).write_text(f"{perf_counter() - started} {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss}")
    sys.exit(status)
