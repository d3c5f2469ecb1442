"""Run a command and write what it used to a file: `python launcher.py FILE COMMAND...`.

Linux starts a process's peak memory at its parent's, so the parent has to be a small process of its own.
"""

import json
import os
import resource
import subprocess
import sys
from pathlib import Path
from time import perf_counter

if __name__ == "__main__":
    started, process = perf_counter(), subprocess.Popen(sys.argv[2:])
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)  # until it is reaped, its own times can be read
    seconds = perf_counter() - started
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    status, usage = process.wait(), resource.getrusage(resource.RUSAGE_CHILDREN)
    used = {
        "seconds": seconds,
        "cpu": usage.ru_utime + usage.ru_stime,
        "own_cpu": (int(user) + int(system)) / os.sysconf("SC_CLK_TCK"),
        "megabytes": usage.ru_maxrss // 1024,
    }
    Path(sys.argv[1]).write_text(json.dumps(used))
    sys.exit(status)
