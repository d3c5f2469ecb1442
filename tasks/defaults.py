"""Luigi's settings where the user has none: a local scheduler, all cores, quiet logs and honest exit codes."""

import logging
import sys
import warnings
from functools import cache
from pathlib import Path

import luigi

from pipeline.errors import explain
from pipeline.runtime.executor import cores
from tasks.command import Command
from tasks.processes import AlreadyTold, answer_ctrl_c
from tasks.step import Step

SCHEDULER_OPTIONS = ("scheduler_host", "scheduler_port", "scheduler_url")
TASKS_ON_A_CLUSTER = 32  # at a time. Each is a process here that only waits
FAILURES = ("already_running", "missing_data", "not_run", "task_failed", "scheduling_error", "unhandled_exception")


def set_defaults() -> None:
    config = luigi.configuration.get_config()

    def is_set(section: str, option: str) -> bool:
        dashed = option.replace("_", "-")
        return any(config.has_option(section, name) for name in (option, dashed, f"default-{dashed}"))

    typed = {word.partition("=")[0].lstrip("-").replace("-", "_") for word in sys.argv if word.startswith("--")}
    names_a_scheduler = any(is_set("core", option) or option in typed for option in SCHEDULER_OPTIONS)
    names_a_cluster = "cluster" in typed or any(config.has_option(section, "cluster") for section in config.sections())
    workers = max(cores(), TASKS_ON_A_CLUSTER) if names_a_cluster else cores()
    defaults: dict[str, dict[str, object]] = {
        # The cache is safe to share, and Luigi's lock would refuse the same command typed in another folder.
        "core": {"local_scheduler": not names_a_scheduler, "workers": workers, "log_level": "WARNING", "no_lock": True},
        "resources": {"cores": cores()},
        "retcode": dict.fromkeys(FAILURES, 1),
    }
    defaults["core"] |= {"rpc-retry-wait": 5, "rpc-log-retries": False}  # when `luigid` does not answer
    for section, options in defaults.items():
        for option, value in options.items():
            if not is_set(section, option):
                config.set(section, option, str(value))
    warnings.simplefilter("ignore", luigi.parameter.UnconsumedParameterWarning)  # such a key is refused instead
    logging.getLogger("luigi-interface").addFilter(_without_traceback)
    if Path(sys.argv[0]).name == "luigi":
        answer_ctrl_c()


def _without_traceback(record: logging.LogRecord) -> bool:
    """Luigi logs a failed task with its traceback. A user's mistake gets its message alone."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, luigi.RPCError):  # it is logged at each level on its way out
        record.msg, record.exc_info = f"{error}. Start `luigid` there, or name no scheduler.", None
        return record.funcName == "run_with_retcodes"
    if message := explain(error):
        record.msg, record.args, record.exc_info = message, (), None
    return not isinstance(error, AlreadyTold)


@luigi.Task.event_handler(luigi.Event.PROCESS_FAILURE)
@cache  # Luigi may notice one death several times
def _tell_of_death(task: luigi.Task, _: str) -> None:
    if isinstance(task, Step | Command):
        advice = "It may have run out of memory. The same command resumes."
        logging.getLogger("luigi-interface").error("The process of %s died. %s", task.task_family, advice)
