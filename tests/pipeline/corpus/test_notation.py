import pytest

from pipeline.corpus.reading import read_corpus
from pipeline.corpus.sample import expand_sample
from pipeline.errors import FileError


def expand(tmp_path, notation):
    (tmp_path / "notation").mkdir()
    (tmp_path / "notation/story.1.txt").write_bytes(notation.encode())
    expand_sample(tmp_path / "notation", tmp_path / "corpus")
    (document,) = read_corpus(tmp_path / "corpus")
    return document


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_notation_expands_to_rich_ere(tmp_path, line_end):
    notation = '<post id="1">\n{Raid|attack#r} {killed|attack#r+die/generic}; {sell\noff|transfer-ownership/other#d}'
    document = expand(tmp_path, notation.replace("\n", line_end))
    assert (document.id, document.genre) == ("story.1", "forum")
    assert document.text == '<post id="1">\nRaid killed; sell\noff'
    assert [(mention.spans, mention.type, mention.realis, mention.hopper) for mention in document.mentions] == [
        (((14, 18),), "Conflict_Attack", "Actual", "h-1"),
        (((19, 25),), "Conflict_Attack", "Actual", "h-1"),
        (((19, 25),), "Life_Die", "Generic", "h-2"),
        (((27, 35),), "Transaction_Transfer-Ownership", "Other", "h-3"),
    ]


@pytest.mark.parametrize(
    ("notation", "message"),
    [
        ("{raided|atack}", 'Did you mean "attack"'),
        ("{raided|attack/othr}", 'Did you mean "other"'),
        ("{raided|attack#raid/other}", "is not a tag"),
        ("{raided|attack", "not part of a nugget"),
        ("{raided}", "not part of a nugget"),
    ],
)
def test_a_mistake_gets_its_line(tmp_path, notation, message):
    with pytest.raises(FileError, match=f"story.1.txt, line 2: .*{message}"):
        expand(tmp_path, f"Police\n{notation}")
