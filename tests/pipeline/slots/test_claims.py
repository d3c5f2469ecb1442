"""From responses to claims in clean passages."""

from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.corpus.document import Document
from pipeline.errors import FileError
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import read_table
from pipeline.slots.assessed_runs import AssessedRuns
from pipeline.slots.claims import Reason, read_claims, read_fates
from pipeline.slots.corpora import SAMPLE, claims_of, slot_corpus
from pipeline.slots.formats.notation import expand_notation
from pipeline.slots.formats.spans import Cited, hop_1_id
from pipeline.slots.passages import CleanText

QUERY = "CSSF16_ENG_0123456789"
NEWS = """<DOC id="ENG_D1">
<HEADLINE>Ropes</HEADLINE>
<TEXT><P>
Ana
Ruiz rose early. It rained. She joined <a href="x">AT&amp;T</a>   on 3 May 2001. ===== Dr. J. Holt left Orbit.
Then it cleared. Nobody came to Acme.
</P></TEXT></DOC>"""


def at(words, text=NEWS, doc_id="ENG_D1", last=False):
    begin = text.rindex(words) if last else text.index(words)
    return Cited(doc_id, begin, begin + len(words))


def line(filler, place, provenance=None, query=QUERY, slot="per:employee_or_member_of"):
    return f"{query}\t{slot}\tmine\t{provenance or place}\t{filler}\tORG\t{place}\t1.0\n"


@pytest.fixture
def ingest(tmp_path):
    def ingest(*runs, text=NEWS, subject="Ana Ruiz", entry="ENG_D0:0-7", slot="per:employee_or_member_of", **others):
        (source := tmp_path / "source").mkdir(exist_ok=True)
        for name, content in {"ENG_D1": text, **others}.items():
            (source / f"{name}.xml").write_text(content, encoding="utf-8")
        doc_id, begin, end = str(entry).replace("-", ":").split(":")
        (queries := tmp_path / "queries.xml").write_text(
            f'<query id="{QUERY}"><name>{subject}</name><docid>{doc_id}</docid><beg>{begin}</beg><end>{end}</end>'
            f"<enttype>PER</enttype><slot0>{slot}</slot0><slot1>org:date_founded</slot1></query>"
        )
        files = [tmp_path / f"run{number}.tsv" for number in range(len(runs))]
        for file, run in zip(files, runs, strict=True):
            file.write_text("".join(run), encoding="utf-8")
        cache = Cache(tmp_path / "cache")
        cache.build_all(stage := claims_of(files, queries, source))
        folder = cache.path(stage)
        return read_table(folder / "documents")["text"].to_pylist(), read_claims(folder), read_fates(folder)

    return ingest


def test_offsets_survive_the_cleaning(ingest):
    (passage,), (claim,), _ = ingest([line("AT&T", at("AT&amp;T"))])
    assert passage == "Ana Ruiz rose early. It rained. She joined AT&T on 3 May 2001."
    assert passage[claim.subject_begin : claim.subject_end] == claim.subject == "Ana Ruiz"
    assert passage[claim.filler_begin : claim.filler_end] == claim.filler == "AT&T"
    assert (claim.source_id, claim.conservative, claim.correct) == ("ENG_D1", True, None)


def test_a_hop_1_subject_is_its_parents_filler_and_a_date_may_be_normalised(ingest):
    child = hop_1_id(QUERY, "AT&T", (at("AT&amp;T"),))
    run = [line("AT&T", at("AT&amp;T")), line("2001-05-03", at("3 May 2001"), query=child, slot="org:date_founded")]
    passages, claims, fates = ingest(run)
    claim = next(each for each in claims if each.id == fates[1].claim)
    assert (claim.subject, claim.filler, claim.conservative) == ("AT&T", "3 May 2001", False)
    assert "She joined AT&T on 3 May 2001." in passages


def test_what_cannot_be_judged_has_its_reason(ingest):
    joined = at("She joined")
    expected = {
        line("Orbit", at("Orbit")): Reason.NO_SUBJECT,  # three sentences on
        line("Acme", at("Acme"), joined): Reason.NO_FILLER,
        line("AT", at("early"), at("rained")): None,
        line("rain", at("early")): Reason.NO_FILLER,  # only part of a word
        line("Ruiz", at("Ruiz")): Reason.OVERLAP,
        line("AT&T", at("AT&amp;T"), f"{joined},ENG_D2:0-1"): Reason.SEVERAL_DOCUMENTS,
        line("Orbit", "ENG_D3:0-4"): Reason.NO_DOCUMENT,
        line("Orbit", "SPA_D4:0-4"): Reason.NOT_ENGLISH,
        line("AT&T", at("AT&amp;T"), slot="per:spouse"): Reason.OTHER_SLOT,
        line("2001", at("2001"), query=f"{QUERY}_000000000000", slot="org:date_founded"): Reason.NO_PARENT,
    }
    fates = ingest(list(expected))[2]
    assert [(fate.line, fate.reason) for fate in fates] == list(enumerate(expected.values(), 1))
    assert all((fate.claim is None) != (fate.reason is None) for fate in fates)


def test_of_several_matches_the_cited_one_is_taken(ingest):
    text = "Acme hired Ana Ruiz. Later Ana Ruiz sued Acme and Orbit."
    first, last = at("Acme", text), at("Acme", text, last=True)
    run = [line("Acme", first), line("Acme", last), line("ORBIT", at("Orbit", text))]
    passages, claims, _ = ingest(run, text=text)
    assert sorted(passages) == ["Acme hired Ana Ruiz.", "Later Ana Ruiz sued Acme and Orbit."]
    assert [claim.conservative for claim in claims] == [False] * 3
    assert ingest(run[:1], text=text, entry=at("Ana Ruiz", text, last=True))[0] == [text]


def test_the_text_between_distant_spans_is_left_out(ingest):
    text = "Ana Ruiz spoke. " + " ".join(f"Line {number} follows." for number in range(1, 9)) + " She runs Acme."
    (passage,), (claim,), _ = ingest([line("Acme", at("Acme", text), f"ENG_D1:0-7,{at('She', text)}")], text=text)
    assert (
        passage == "Ana Ruiz spoke. Line 1 follows. Line 2 follows.\n\nLine 7 follows. Line 8 follows. She runs Acme."
    )
    assert passage[claim.filler_begin : claim.filler_end] == "Acme"


def test_runs_share_passages_and_no_other_document_is_opened(ingest, monkeypatch):
    opened, original = set(), Path.open

    def spy(path, mode="r", *arguments, **options):
        opened.update([path.name] if path.parent.name == "source" and "r" in mode else [])
        return original(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", spy)
    runs = [line("AT&T", at("AT&amp;T"))], [line("AT&T", at("AT&amp;T"), at("She joined"))]
    passages, (claim,), fates = ingest(*runs, ENG_D2="\0")
    assert (len(passages), opened) == (1, {"ENG_D1.xml"})
    assert [(fate.run, fate.claim) for fate in fates] == [("run0", claim.id), ("run1", claim.id)]


def test_an_empty_run_has_no_claims(ingest):
    assert ingest([]) == ([], [], [])


def test_a_span_outside_its_document_is_named(ingest):
    with pytest.raises(FileError, match=r"run0.tsv, line 2: the span ENG_D1:0-900 lies outside its document"):
        ingest(["\n", line("Orbit", at("Orbit"), "ENG_D1:0-900")])


def test_a_source_with_none_of_the_documents_is_refused(ingest):
    with pytest.raises(FileError, match=r'source: holds none of the cited documents, such as "ENG_D9"'):
        ingest([line("Orbit", "ENG_D9:0-4")])


GAPS = [" ", "  ", "\n", "\r\n", "\n\n", " <b>", "</P><P>", "&nbsp;", " &amp; ", " ----- ", ". ", "\u200b", "\t"]


@given(st.lists(st.tuples(st.sampled_from(GAPS), st.text("aZé中İ😀7", min_size=1, max_size=4)), min_size=1, max_size=9))
def test_every_word_is_found_again_by_its_raw_offsets(parts):
    raw, spans = "<DOC id='1'>", []
    for gap, word in parts:
        raw += gap + word
        spans.append((len(raw) - len(word), len(raw)))
    clean = CleanText(Document("d", raw + "</DOC>"))
    assert not any(mark in clean.text for mark in ("<", "amp", "--", "  ", "\r"))
    for (_, word), span in zip(parts, spans, strict=True):
        place = clean.span(*span)
        passage, [(begin, end)] = clean.excerpt(clean.sentences(place, 1), place)
        assert clean.text[slice(*place)] == passage[begin:end] == word
        assert place in set(clean.matches(word, exact=False))


def test_the_sample_has_both_hops_and_enough_to_train_on(tmp_path):
    cache = Cache(tmp_path)
    cache.build_all(stage := slot_corpus(None, label="sample"))
    claims, runs = read_claims(cache.path(stage)), AssessedRuns(cache.path(stage))
    examples = Counter(claim.slot for claim in claims if claim.conservative and claim.correct is not None)
    assert sum(count >= 125 for count in examples.values()) >= 5  # 100 are left without a fold
    before, after = runs.scores(), runs.scores({claim.id for claim in claims if claim.correct is False})
    assert list(before) == ["all", "following", "nearest"]
    for name, scores in before.items():
        assert all(scores["counts"][hop]["right"] for hop in "01")
        assert after[name]["micro"]["r"] == scores["micro"]["r"]
        assert after[name]["micro"]["p"] > 85 > 30 > scores["micro"]["p"]


def test_a_corpus_needs_its_parts_but_no_runs(tmp_path):
    (notation := tmp_path / "notation").mkdir()
    (notation / "few.txt").write_text("\n".join((SAMPLE / "stories.txt").read_text("utf-8").splitlines()[:5]))
    expand_notation(notation, corpus := tmp_path / "corpus")
    (corpus / "runs").rename(tmp_path / "runs")
    (corpus / "assessments.tsv").rename(corpus / "Batch1_Assessed.tab")
    cache = Cache(tmp_path / "cache")
    cache.build_all(stage := slot_corpus(corpus, label="train"))
    assert {claim.correct for claim in read_claims(cache.path(stage))} == {True, False}
    (corpus / "queries.xml").unlink()
    with pytest.raises(FileError, match=r"has no queries\.xml"):
        slot_corpus(corpus, label="train")
