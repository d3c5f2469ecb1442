"""Starts programs by forking, with their libraries loaded already, and gives them a fault at an exact moment.

A moment is a count of the changes that a program and its forks have made to files, or the name of the next file.
"""

import gc
import json
import mmap
import os
import resource
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import luigi
from dask import config

from pipeline.runtime import cluster
from pipeline.runtime.code import code_of
from pipeline.runtime.survey import RUNTIME
from tasks import command, step
from tasks.defaults import set_defaults

PROGRAMS = {
    "luigi": "luigi.cmdline:luigi_run",
    "luigid": "luigi.cmdline:luigid",
    "dask": "dask.__main__:main",
    "sluice": "sluice.cli:main",
    "toy": "toy:main",
}
LIBRARIES = ["pandas", "pyarrow.parquet", "loky", "distributed.cli.dask_worker", "dask.cli", "luigi.cmdline", "toy"]
CHANGES = {"os.mkdir", "os.rename", "os.link", "os.remove", "os.rmdir"}


def serve(channel):
    """Returns only in a new session, with the order that it is to run."""
    while True:
        order, pipes, *_ = socket.recv_fds(channel, 2**16, 3)
        if not order:
            with suppress(ChildProcessError):
                while True:
                    os.wait()
            os._exit(0)
        if not os.fork():
            channel.close()
            return start(json.loads(order), *pipes)
        for pipe in pipes:
            os.close(pipe)


def start(order, stdout, stderr, news):
    if pid := os.fork():
        os.write(news, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)
    os.setsid()
    os.write(news, b"%d\n" % os.getpid())
    os.dup2(stdout, 1)
    os.dup2(stderr, 2)
    for pipe in (stdout, stderr, news):
        os.close(pipe)
    return order


def arrange(fault, moment):
    count, main = memoryview(mmap.mmap(-1, 8)).cast("q"), os.getpid()

    def at_each(event, arguments):
        if event in CHANGES or (event == "open" and arguments[2] & os.O_CREAT):
            count[0] = now = count[0] + 1
            if fault == "full" and now >= moment:
                resource.setrlimit(resource.RLIMIT_FSIZE, (2, resource.RLIM_INFINITY))
            elif now == moment or (event == "os.rename" and str(arguments[1]) == moment):
                name, whom = fault.split()
                os.kill(-main if whom == "group" else main, signal.Signals[name])

    sys.addaudithook(at_each)


if __name__ == "__main__":
    for module in LIBRARIES:
        import_module(module)
    code_of(RUNTIME)
    for module in (*config.get("distributed.worker.http.routes"), "pipeline.runtime.parquet"):
        import_module(module)
    resolve_name("pyarrow:array")([0])  # its first call imports more
    gc.freeze()
    order = serve(socket.socket(fileno=int(sys.argv[1])))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.argv[:] = order["words"]
    os.chdir(order["cwd"])
    os.environ.update(order["environment"])
    if sys.argv[0] == "dask":  # which finds the toy's stages in its own folder, as it finds a user's families
        sys.path[:] = [folder for folder in sys.path if folder != str(Path(__file__).parent)]
    else:
        sys.path.insert(0, order["cwd"])
    vars(cluster).update(LOOK_EVERY_SECONDS=0.2, **order["waits"])
    luigi.configuration.get_config().clear()
    luigi.configuration.get_config().reload()
    set_defaults()
    command.THIS_RUN = step.THIS_RUN = f"{step.THIS_RUN}-{os.getpid()}"  # as an import of its own would
    program = resolve_name(PROGRAMS[sys.argv[0]])
    if order["fault"]:
        arrange(*order["fault"])
    sys.exit(program(sys.argv[1:]) if sys.argv[0].startswith("luigi") else program())
