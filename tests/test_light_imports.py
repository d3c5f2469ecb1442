import pytest

HEAVY = {"jinja2", "lxml", "numba", "numpy", "pandas", "pyarrow", "scipy", "sklearn", "spacy", "torch"}


@pytest.mark.parametrize("arguments", [("-c", "import tasks"), ("-m", "sluice", "--help")], ids=["tasks", "help"])
def test_starting_imports_no_heavy_library(run, tmp_path, arguments):
    result = run("python", "-X", "importtime", *arguments, cwd=tmp_path)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0 and "pipeline.errors" in imported
    assert not HEAVY & imported
