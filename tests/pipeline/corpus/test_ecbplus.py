import pytest

from pipeline.corpus.ecbplus import read_ecbplus
from pipeline.corpus.tbf import read_tbf
from pipeline.errors import FileError

SENTENCES = ["Read more", "Elm 's crews ( 40 ) walked right out , but did n't quit .", "The strike ended"]
ANNOTATION = """<Markables>
<ACTION_OCCURRENCE m_id="1"><token_anchor t_id="1"/></ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="2"><token_anchor t_id="9"/><token_anchor t_id="11"/></ACTION_OCCURRENCE>
<NEG_ACTION_STATE m_id="3"><token_anchor t_id="15"/><token_anchor t_id="16"/></NEG_ACTION_STATE>
<ACTION_OCCURRENCE m_id="4"><token_anchor t_id="19"/></ACTION_OCCURRENCE>
<HUMAN_PART_PER m_id="5"><token_anchor t_id="5"/></HUMAN_PART_PER>
<ACTION_OCCURRENCE m_id="6" TAG_DESCRIPTOR="strike"/>
</Markables><Relations>
<CROSS_DOC_COREF><source m_id="2"/><target m_id="6"/></CROSS_DOC_COREF>
<INTRA_DOC_COREF><source m_id="4"/><target m_id="6"/></INTRA_DOC_COREF>
</Relations>"""


@pytest.fixture
def files(tmp_path):
    words = [(number, word) for number, sentence in enumerate(SENTENCES) for word in sentence.split()]
    tokens = "".join(f'<token t_id="{t}" sentence="{s}">{word}</token>' for t, (s, word) in enumerate(words, 1))
    paths = [tmp_path / "9_1ecb.xml", tmp_path / "9_2ecb.xml"]
    for path in paths:
        path.write_text(f"<Document>{tokens}{ANNOTATION}</Document>")
    (tmp_path / "sentences.csv").write_bytes(b"\xef\xbb\xbfTopic,File,Sentence Number\r\n9,1ecb ,1 \r\n\r\n9,1ecb,2")
    return paths, tmp_path / "sentences.csv"


def test_the_validated_sentences_are_read(files, caplog):
    (document,) = read_ecbplus(*files)
    assert document.text == "Elm's crews (40) walked right out, but didn't quit.\nThe strike ended\n"
    walked, stayed, strike = document.mentions
    assert (walked.text, walked.spans, walked.type) == ("walked out", ((17, 23), (30, 33)), "Action_Occurrence")
    assert (stayed.text, len(stayed.spans), stayed.type) == ("n't quit", 1, "Action_State")
    assert walked.hopper == strike.hopper != stayed.hopper
    assert "9_2ecb" in caplog.text and "Left out 1 " in caplog.text


def test_without_a_table_everything_is_read(files, caplog):
    assert [len(document.mentions) for document in read_ecbplus(files[0], None)] == [4, 4]
    assert "only in part" in caplog.text


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("9_1ecb.xml", b'anchor t_id="19"', b'anchor t_id="99"', 'line 5: there is no token "99"'),
        ("9_1ecb.xml", b"Markables", b"Other", "is not ECB"),
        ("9_1ecb.xml", b'sentence="2"', b"", 'no "sentence"'),
        ("sentences.csv", b"9,1ecb,2", b"9;1ecb;2", "line 4: this row is not"),
        ("sentences.csv", b"9,", b"8,", "lists none"),
    ],
)
def test_faults(files, tmp_path, name, old, new, message):
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes().replace(old, new))
    with pytest.raises(FileError, match=message):
        read_ecbplus(*files)


def hoppers(mentions):
    members = {}
    for mention in mentions:
        closed = mention.spans[0][0], mention.spans[-1][1]  # the conversion has no gaps
        members.setdefault(mention.hopper or mention.id, []).append((closed, mention.type))
    return sorted(map(sorted, members.values()))


def test_the_published_corpus_matches_its_conversion(shared):
    native, converted = shared / "corpora/native/ecbplus/dev", shared / "corpora/events/ecbplus/dev"
    documents = read_ecbplus(native.glob("*/*/*.xml"), native / "ECBplus_coreference_sentences.csv")
    gold = read_tbf(converted / "gold.tbf")
    assert {document.id for document in documents} == set(gold)
    for document in documents:
        assert document.text == (converted / "source" / f"{document.id}.txt").read_bytes().decode()
        assert hoppers(document.mentions) == hoppers(gold[document.id])
