from pipeline.lexicons.kinds import check_index
from pipeline.lexicons.paths import read_paths

LUIGI = ("luigi", "--module", "tasks")


def test_clusters_and_concepts_are_made_from_a_folder(run, tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "Cats.txt").write_text("The cat runs.\nA cat sleeps.\n" * 9)
    (tmp_path / "texts" / "Dogs.txt").write_text("The dog sleeps.\nA dog runs.\n" * 9)
    result = run(*LUIGI, "LearnClusters", "--text", "texts", "--classes", 6, "--out", "paths.gz", cwd=tmp_path)
    assert result.stdout == "7 words in 6 classes, from 144 tokens\npaths.gz\n", result.stderr
    paths = read_paths(tmp_path / "paths.gz")
    assert paths["cat"][:-1] == paths["dog"][:-1]
    result = run(*LUIGI, "BuildConcepts", "--source", "texts", "--out", "index", cwd=tmp_path)
    assert result.stdout == "2 words in 2 concepts\nindex\n", result.stderr
    check_index(tmp_path / "index")


def test_a_missing_text_gets_one_message(run, refusal, tmp_path):
    result = run(*LUIGI, "LearnClusters", "--text", "nowhere", "--out", "paths", cwd=tmp_path)
    assert refusal(result).startswith("ERROR: nowhere: cannot be read")
