"""Install a wheel, and then the last commit from git, into a new environment, and run the commands of each.

    python -m benchmarks.installs [--isolated] [--new-resources] [--keep FOLDER]

Neither extra is installed, and the commands run outside the checkout.
"""

import argparse
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
NEWS = "Rebels attacked the port of Kesh on Monday, killing four soldiers."
TASK = "luigi --module tasks RunTAC2015 --systems linear --folds 2 --workers 1"
EXTRACT = "sluice extract news.txt --out events.csv"
NO_EXTRA = "from importlib.util import find_spec; assert not (find_spec('torch') or find_spec('distributed'))"
READ_ONLY = 'mount --bind -o ro "$0" "$0" && exec "$@"'


def check_installs(folder: Path, *, isolated: bool, new_resources: bool) -> None:
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"SLUICE_RESOURCES": str(folder / "resources")} if new_resources else {}
    cut_off = ["unshare", "--map-root-user", "--net", "--mount", "sh", "-c", READ_ONLY, str(folder / "venv")]

    def run(program: str, *arguments: object, within: Path = folder, offline: bool = False) -> None:
        words, started = [str(programs / program), *map(str, arguments)], time.perf_counter()
        result = subprocess.run(cut_off * offline + words, cwd=within, env=environment, capture_output=True, text=True)
        if result.returncode:
            raise SystemExit(f"{shlex.join(words)}\nended with status {result.returncode}:\n{result.stderr}")
        print(f"{time.perf_counter() - started:6.1f} s  {shlex.join([program, *words[1:]])}", flush=True)

    run(sys.executable, "-m", "venv", folder / "venv")
    run("pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    for name, source in {"wheel": next(folder.glob("sluice-*.whl")), "git": f"git+{ROOT.as_uri()}"}.items():
        run("pip", "uninstall", "--yes", "sluice")  # which leaves its dependencies
        run("pip", "install", source)
        run("python", "-c", NO_EXTRA)
        (work := folder / name).mkdir()
        (work / "news.txt").write_text(NEWS)
        run("sluice", "resources")
        for command in (TASK, EXTRACT):
            run(*command.split(), within=work, offline=isolated)
        if not list(work.glob("output/*/report.html")) or "Life_Die" not in (work / "events.csv").read_text("utf-8"):
            raise SystemExit(f"The install from {source} left no report, or missed an event.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--isolated", action="store_true", help="no network, and a read-only environment; needs Linux")
    parser.add_argument("--new-resources", action="store_true", help="fetch the resources into an empty folder")
    parser.add_argument("--keep", type=Path, help="a new folder to work in, which is not removed")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="sluice-") as temporary:
        (folder := (options.keep or Path(temporary)).absolute()).mkdir(parents=True, exist_ok=True)
        check_installs(folder, isolated=options.isolated, new_resources=options.new_resources)


if __name__ == "__main__":
    main()
