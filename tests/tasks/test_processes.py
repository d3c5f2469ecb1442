from pipeline.runtime.executor import INTERRUPTED

DURING_A_FORK = """
import os, signal, time
from tasks.processes import answer_ctrl_c
answer_ctrl_c()
os.register_at_fork(after_in_parent=lambda: signal.default_int_handler(signal.SIGINT, None))
if not os.fork():
    os._exit(0)
time.sleep(60)
print("went on")
"""


def test_a_ctrl_c_that_lands_in_a_fork_is_not_lost(run, tmp_path):
    result = run("python", "-c", DURING_A_FORK, cwd=tmp_path)
    assert (result.stdout, result.stderr.splitlines()) == ("", [INTERRUPTED])
