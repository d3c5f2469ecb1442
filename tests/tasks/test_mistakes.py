"""Each mistake gets one message, exit code 1 and no traceback, through both front ends."""

import shutil

import pytest

STORIES = {"a": "Rebels {attacked|attack} the port.", "b": "Two sailors {died|die}."}
COMMANDS = {
    "luigi": ["--module", "tasks", "RunTAC2015", "--corpus", "corpus", "--folds", 2, "--workers", 2],
    "sluice": ["train", "corpus", "--model", "model"],
}
FAULTS = {
    "corpus: cannot be read as a folder": shutil.rmtree,
    "corpus: is empty": lambda corpus: [shutil.rmtree(folder) for folder in list(corpus.iterdir())],
    "a.rich_ere.xml: has no source": lambda corpus: (corpus / "source/a.txt").unlink(),
    "a.rich_ere.xml, line 1": lambda corpus: (corpus / "ere/a.rich_ere.xml").write_text("<deft_ere><hoppers>"),
    "is not at offset": lambda corpus: (corpus / "source/a.txt").write_text("Rebels left the port alone."),
    "corpus: has no events": lambda corpus: [path.write_text("<deft_ere/>") for path in corpus.glob("ere/*")],
}


@pytest.fixture
def corpus(write_corpus, tmp_path):
    return write_corpus(tmp_path / "corpus", STORIES)


def is_one_message(said, expected):
    return said.count(expected) == 1 and said.count("ERROR") <= 1 and len(said.splitlines()) <= 2


# Luigi meets a fault either as it plans or in a stage, and one of each shows how it reports them.
@pytest.mark.parametrize(
    ("program", "expected"),
    [*(("sluice", fault) for fault in FAULTS), ("luigi", "corpus: is empty"), ("luigi", "is not at offset")],
)
def test_a_faulty_corpus(run, refusal, corpus, tmp_path, program, expected):
    FAULTS[expected](corpus)
    said = refusal(run(program, *COMMANDS[program], cwd=tmp_path))
    assert is_one_message(said, expected), said
    assert {path.name for path in tmp_path.iterdir()} <= {"corpus", "output"}


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("RunTAC2015 --folds 3", "2 documents, too few for 3 folds"),
        ("RunTAC2015 --folds 1", "--folds is 1"),
        ("RunTAC2015 --folds five", '"five" is not a whole number'),
        ("RunTAC2015 --seed=-1", "--seed is -1"),
        ("RunTAC2015 --systems lti1,linaer", 'Did you mean "linear"?'),
        ("RunTAC2015 --folds 0 --test-corpus corpus", "shares 2 of its documents"),
        ("Score --folds 0 --test-corpus corpus", "shares 2 of its documents"),
        ("Ingest --test-corpus corpus/. --encoding utf-9", 'no encoding "utf-9"'),
        ("ExtractFeatures --family governer", 'Did you mean "governor"?'),
        ("Train --family governer", 'Did you mean "governor"?'),
        ("Decode --fold 6", "no fold 6"),
    ],
)
def test_a_faulty_luigi_option(run, refusal, corpus, tmp_path, command, expected):
    said = refusal(run("luigi", "--module", "tasks", *command.split(), "--corpus", corpus, cwd=tmp_path))
    assert is_one_message(said, expected), said


@pytest.mark.parametrize(
    ("option", "expected"),
    [("--system=linaer", 'Did you mean "linear"?'), ("--seed=-1", "--seed is -1"), ("--workers=0", "--workers is 0")],
)
def test_a_faulty_sluice_option(run, refusal, corpus, tmp_path, option, expected):
    assert is_one_message(refusal(run("sluice", *COMMANDS["sluice"], option, cwd=tmp_path)), expected)


def test_events_in_one_fold_only(run, refusal, write_corpus, tmp_path):
    write_corpus(tmp_path / "corpus", STORIES | {"b": "It is calm."})
    assert is_one_message(refusal(run("luigi", *COMMANDS["luigi"], cwd=tmp_path)), "fall in one fold")


@pytest.mark.parametrize("program", COMMANDS)
def test_a_resource_that_cannot_be_fetched(run, refusal, corpus, tmp_path, program, server):
    settings = {"SLUICE_RESOURCES": str(tmp_path / "none"), "SLUICE_CHANNEL": server.address}
    result = run(program, *COMMANDS[program], cwd=tmp_path, **settings)
    assert is_one_message(refusal(result), "could not be fetched"), result.stderr
    assert "SLUICE_RESOURCES" in result.stderr


@pytest.mark.parametrize("hidden", ["features", "pipeline"])
@pytest.mark.parametrize("program", COMMANDS)
def test_a_file_that_hides_a_package(run, refusal, tmp_path, program, hidden):
    (tmp_path / f"{hidden}.py").touch()
    said = refusal(run("python", "-m", program, *COMMANDS[program], cwd=tmp_path))
    assert is_one_message(said, f'{hidden}.py hides Sluice\'s package "{hidden}"')
