import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest

from pipeline.runtime.shadowing import PACKAGES

ROOT = Path(__file__).parents[1]
SHIPPED = ("sluice", "tasks", *PACKAGES)


def in_git(*paths):
    """Those that are tracked, or will be."""
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "-z", *paths]
    listed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if listed.returncode:
        pytest.skip("this is no git checkout")
    return {name for name in listed.stdout.split("\0") if (ROOT / name).is_file()}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    from hatchling.builders.wheel import WheelBuilder

    with ZipFile(next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path_factory.mktemp("dist"))))) as wheel:
        yield wheel


def test_the_wheel_holds_the_packages_and_nothing_else(wheel):
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == in_git(*SHIPPED)


def test_the_sdist_adds_only_the_docs():
    from hatchling.builders.sdist import SdistBuilder

    held = {Path(file.relative_path).as_posix() for file in SdistBuilder(str(ROOT)).recurse_included_files()}
    assert held - {"pyproject.toml", "README.md", ".gitignore"} == in_git(*SHIPPED, "docs", "CHANGELOG.md")


def test_the_commands_run_from_site_packages_with_the_checkouts_digests(wheel, trained, run, tmp_path):
    wheel.extractall(site := tmp_path / "site-packages")
    for package in SHIPPED:
        for compiled in (ROOT / package).rglob("__pycache__"):  # with the sources' times, it spares compiling again
            if (folder := site / compiled.parent.relative_to(ROOT)).is_dir():
                shutil.copytree(compiled, folder / compiled.name)
    for source in site.rglob("*.py"):
        shutil.copystat(ROOT / source.relative_to(site), source)
    shutil.copytree(trained.output, tmp_path / "output")
    (tmp_path / "news.txt").write_text("Rebels attacked the port.")

    def installed(*command):
        result = run(*command, cwd=tmp_path, PYTHONPATH=str(site))
        assert result.returncode == 0, result.stderr
        return result

    assert installed("python", "-c", "import sluice; print(sluice.__file__)").stdout.startswith(str(site))
    again = installed("luigi", "--module", "tasks", "RunTAC2015", *trained.options, "--systems", "linear")
    assert ("F1, cross-validation" in again.stdout, again.stderr) == (True, "")
    installed("sluice", "extract", "news.txt", "--out", "events.tbf", "--workers", 1)
    assert "attacked\tConflict_Attack" in (tmp_path / "events.tbf").read_text()
