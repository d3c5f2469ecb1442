import json

import pytest

from pipeline.corpus.casie import is_casie, read_casie
from pipeline.corpus.document import Argument, Filler, Mention
from pipeline.corpus.tbf import read_tbf
from pipeline.errors import FileError

TEXT = "Thieves stole the files. The theft has been leaked"


def marked(words, shift, index):
    begin = f"{TEXT}.".index(words) + shift
    return {"index": index, "text": words, "startOffset": begin, "endOffset": begin + len(words)}


def event(index, words, shift=0, **fields):
    nugget = marked(words, shift, "T0")
    return {"index": index, "type": "Attack", "subtype": "Databreach", "realis": "Actual", "nugget": nugget} | fields


@pytest.fixture
def article(tmp_path):
    def article(*hoppers):
        path = tmp_path / "7.json"
        path.write_text(json.dumps({"content": TEXT, "cyberevent": {"hopper": [{"events": each} for each in hoppers]}}))
        return path

    return article


@pytest.mark.parametrize("shift", [0, 1, 12])
def test_events_and_arguments_move_together(article, caplog, shift):
    thieves = marked("Thieves", shift, "T1") | {"type": "Person", "role": {"type": "Attacker"}}
    path = article([event("E1", "stole", shift, argument=[thieves]), event("E2", "theft", shift, argument=[thieves])])
    document = read_casie(path)
    arguments = (Argument("Attacker", "T1"),)
    assert (document.id, document.text) == ("7", TEXT)
    assert document.mentions == (
        Mention("E1", ((8, 13),), "stole", "Attack_Databreach", "Actual", "h1", arguments=arguments),
        Mention("E2", ((29, 34),), "theft", "Attack_Databreach", "Actual", "h1", arguments=arguments),
    )
    assert document.fillers == (Filler("T1", (0, 7), "Thieves", "Person"),)
    assert ("repaired" in caplog.text) == bool(shift)


def test_the_published_slips_are_repaired_and_reported(article, caplog):
    (mention,) = read_casie(article([event("E1", "been leaked.", realis="General")])).mentions
    assert (mention.text, mention.realis) == ("been leaked", "Generic")
    assert "full stop" in caplog.text and "General" in caplog.text


@pytest.mark.parametrize(
    ("events", "message"),
    [
        ([event("E1", "stole"), event("E2", "theft", 3)], '"theft" is not at offset 32'),
        ([event("E1", "stole"), event("E1", "theft")], '2 events have the index "E1"'),
        ([event("E1", "stole", realis="Actul")], 'Did you mean "actual"'),
        ([event("E1", "stole", nugget=None)], 'no "nugget"'),
        (["stole"], "list of objects"),
    ],
)
def test_faults(article, events, message):
    with pytest.raises(FileError, match=message):
        read_casie(article(events))


def test_a_cut_file_is_recognised_and_refused(article, tmp_path):
    path = article([event("E1", "stole")])
    path.write_text(path.read_text()[:-9])
    (tmp_path / "package.json").write_text("{}")
    assert is_casie(path) and not is_casie(tmp_path / "package.json")
    with pytest.raises(FileError, match="not valid JSON"):
        read_casie(path)


def hoppers(mentions):
    members = {}
    for mention in mentions:
        members.setdefault(mention.hopper or mention.id, []).append(
            (mention.spans, mention.type.lower(), mention.realis)
        )
    return sorted(map(sorted, members.values()))


@pytest.mark.parametrize("split", ["train", "dev"])
def test_the_published_corpus_matches_its_conversion(shared, split):
    converted = shared / "corpora/events/casie" / split
    gold = read_tbf(converted / "gold.tbf")
    documents = [read_casie(path) for path in (shared / "corpora/native/casie" / split).glob("*.json")]
    assert {document.id for document in documents} == set(gold)
    for document in documents:
        assert document.text == (converted / "source" / f"{document.id}.txt").read_bytes().decode()
        # The conversion lacks the nugget with the stray full stop.
        kept = [mention for mention in document.mentions if (document.id, mention.spans) != ("464", ((2429, 2440),))]
        assert hoppers(kept) == hoppers(gold[document.id])
