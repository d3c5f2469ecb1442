from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.corpus.document import REALIS, Argument, Document, Entity, EntityMention, Filler, Mention
from pipeline.corpus.losses import SPACES
from pipeline.corpus.ontology import TAC_TYPES
from pipeline.corpus.parquet_corpus import read_parquet
from pipeline.corpus.pieces import text_at
from pipeline.corpus.reading import read_corpus
from pipeline.corpus.tbf import read_tbf
from pipeline.corpus.token_tbf import read_token_tbf
from pipeline.corpus.writing import FORMATS, format_of, tables_folder, write_documents
from pipeline.errors import FileError, SluiceError

WALKED = Mention("m", ((5, 11), (18, 21)), "walked out", "Life_Die", "Other", None, 0.5, (Argument("time", "f"),))
FULL = Document(
    "d",
    "They walked right out today.",
    "es",
    "forum",
    (WALKED,),
    ((27, 28),),
    (Entity("e", "PER", (EntityMention("e1", (0, 4), "They", "PRO"),)),),
    (Filler("f", (22, 27), "today", "time"),),
)


@st.composite
def documents(draw, name):
    text = draw(st.text('ab é罢😀&<>;"\\\t\r\n\x0c\x85\u2028\ufeff', min_size=6, max_size=30))

    def spans(pieces):
        edges = sorted(draw(st.sets(st.integers(0, len(text)), min_size=2 * pieces, max_size=2 * pieces)))
        return tuple(zip(edges[::2], edges[1::2], strict=True))

    (first,), (second,) = spans(1), spans(1)
    entity = Entity("e", "PER", (EntityMention("e1", first, text[slice(*first)], "NOM", first),), "specific")
    filler = Filler("f", second, text[slice(*second)], "time")
    arguments = st.builds(Argument, st.just("agent"), st.sampled_from(["e1", "f"]), st.none() | st.booleans())
    mentions = []
    for number in range(draw(st.integers(0, 5))):
        pieces = spans(draw(st.integers(1, 3)))
        kind = draw(st.sampled_from([*TAC_TYPES, "Event", "Vulnerability-related_Patch"]))
        realis, hopper = draw(st.sampled_from([None, *REALIS])), draw(st.sampled_from([None, "h1", "h2"]))
        extras = draw(st.none() | st.floats(0, 1)), tuple(draw(st.lists(arguments, max_size=2)))
        mentions.append(Mention(f"m{number}", pieces, text_at(text, pieces), kind, realis, hopper, *extras))
    return Document(name, text, "zh", "forum", tuple(mentions), spans(draw(st.integers(0, 2))), (entity,), (filler,))


corpora = st.tuples(documents("AFP_ENG_2099.0002"), documents("b é"))


def hoppers(mentions):
    members = {}
    for mention in mentions:
        event = mention.spans, mention.type, mention.realis or ""
        members.setdefault(mention.hopper or (mention.id,), []).append(event)
    return sorted(map(sorted, members.values()))


def round_trip(corpus, to, read=read_corpus):
    with TemporaryDirectory() as folder:
        out = Path(folder, f"out.{to}")
        write_documents(iter(corpus), out, to=to)
        return read(out)


@pytest.mark.parametrize("to", ["jsonl", "parquet"])
@given(corpora)
def test_jsonl_and_parquet_keep_everything(to, corpus):
    assert round_trip(corpus, to) == list(corpus)


@given(corpora)
def test_brat_keeps_text_events_and_unannotated_regions(corpus):
    for before, after in zip(corpus, round_trip(corpus, "brat"), strict=True):
        assert (after.id, after.text, after.unannotated) == (before.id, before.text, before.unannotated)
        assert hoppers(after.mentions) == hoppers(before.mentions)


@given(corpora)
def test_rich_ere_keeps_text_entities_and_events_without_their_gaps(corpus):
    for before, after in zip(corpus, round_trip(corpus, "rich-ere"), strict=True):
        assert (after.text, after.entities, after.fillers) == (before.text, before.entities, before.fillers)
        closed = [each._replace(spans=((each.spans[0][0], each.spans[-1][1]),)) for each in before.mentions]
        assert hoppers(after.mentions) == hoppers(closed)
        assert {each.id: each.arguments for each in after.mentions} == {each.id: each.arguments for each in closed}


@given(corpora)
def test_tbf_keeps_events(corpus):
    found = round_trip(corpus, "tbf", read_tbf)
    assert [hoppers(found[each.id]) for each in corpus] == [hoppers(each.mentions) for each in corpus]


@given(documents("d.txt"))
def test_token_tbf_keeps_the_events_that_it_does_not_report(document):
    exact = tuple(each for each in document.mentions if not SPACES.count(replace(document, mentions=(each,))))
    found = round_trip(
        [replace(document, mentions=exact)],
        "token-tbf",
        lambda out: read_token_tbf(out, tables_folder(out), {document.id: document.text}),
    )
    assert hoppers(found[document.id]) == hoppers(exact)


def test_pandas_opens_the_parquet_file(tmp_path):
    import pandas as pd

    write_documents([FULL], tmp_path / "out.parquet")
    mentions = pd.json_normalize(pd.read_parquet(tmp_path / "out.parquet")["mentions"].explode())
    assert mentions["text"].tolist() == ["walked out"]


def test_parquet_faults(tmp_path):
    import pandas as pd

    path = tmp_path / "other.parquet"
    pd.DataFrame({"id": ["a"], "body": ["b"]}).to_parquet(path)
    with pytest.raises(FileError, match='in row 1, there is no "text"'):
        read_parquet(path)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(FileError, match="cannot be read as Parquet"):
        read_parquet(path)


@pytest.mark.parametrize(
    ("to", "lost"),
    [
        ("jsonl", ""),
        ("parquet", ""),
        ("tbf", "arguments entities fillers unannotated"),
        ("token-tbf", "arguments entities fillers unannotated"),
        ("brat", "confidences arguments entities fillers languages genres"),
        ("rich-ere", "confidences gaps unannotated languages genres"),
    ],
)
def test_what_a_format_cannot_hold_is_reported(tmp_path, caplog, to, lost):
    write_documents([Document("bare", "Calm.")], tmp_path / "bare", to=to)
    assert not caplog.messages
    write_documents([FULL], tmp_path / "out", to=to)
    message = "".join(caplog.messages).partition("cannot hold")[2]
    assert message.count("(1)") == len(lost.split()) and all(word in message for word in lost.split())


@pytest.mark.parametrize("to", ["brat", "rich-ere", "token-tbf"])
@pytest.mark.parametrize("name", ["../x", "a/b", "a\\b", "..", "", ".x", "README", "a\0", "x" * 300])
def test_an_id_that_cannot_name_a_file_is_refused(tmp_path, to, name):
    with pytest.raises(SluiceError, match="cannot name a file"):
        write_documents([FULL, replace(FULL, id=name)], tmp_path / "out", to=to)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (Document("a.cmp", ""), "read back as 'a'"),
        (Document("a", "\0"), "NUL"),
        (Document("a", "\uffff", mentions=(Mention("m", ((0, 1),), "\uffff", "Event"),)), "XML cannot hold"),
    ],
)
def test_what_would_not_be_read_back_is_refused(tmp_path, document, message):
    with pytest.raises(SluiceError, match=message):
        write_documents([document], tmp_path / "out", to="rich-ere")


@pytest.mark.parametrize("to", FORMATS)
def test_a_failed_write_leaves_nothing(tmp_path, to):
    with pytest.raises(SluiceError, match="Two documents"):
        write_documents([FULL, FULL], tmp_path / "out", to=to)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("to", "folder"), [("brat", "out"), ("rich-ere", "out"), ("token-tbf", "out-tokens")])
def test_an_empty_folder_is_filled_and_a_full_one_is_kept(tmp_path, contents, to, folder):
    (tmp_path / folder).mkdir()
    write_documents([FULL], tmp_path / "out", to=to)
    written = contents(tmp_path)
    with pytest.raises(FileError, match="not an empty folder"):
        write_documents([replace(FULL, id="other")], tmp_path / "out", to=to)
    assert written and contents(tmp_path) == written


def test_the_format_comes_from_to_or_else_the_suffix(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert format_of(Path("a.JSONL"), None) == "jsonl"
    assert format_of(Path("a.tbf"), "Token_TBF") == "token-tbf"
    for out, to, message in [
        ("a.xls", None, "give --to"),
        ("a", "rich-er", 'Did you mean "rich-ere"'),
        (".", "tbf", "is a folder"),
        (".", "brat", "current folder"),
    ]:
        with pytest.raises(SluiceError, match=message):
            format_of(Path(out), to)
