from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from pipeline.annotation.layers import layer
from pipeline.corpora import unlabelled
from pipeline.corpus.document import Document
from pipeline.ingest import SHARD_CHARACTERS, SHARD_DOCUMENTS, place_of, shards, sorted_shards
from pipeline.runtime.cache import SHARD_STORE, Cache


def test_a_new_document_disturbs_one_shard():
    documents = [Document(f"story{number}", "") for number in range(300)]
    for count in range(1, len(documents)):
        before, after = dict(shards(documents[:count])), dict(shards(documents[count::-1]))
        assert sum(after.get(name) != shard for name, shard in before.items()) <= 1
        assert sum(map(len, after.values())) == count + 1
        assert max(map(len, after.values())) <= SHARD_DOCUMENTS


def test_long_documents_get_a_shard_each():
    documents = [Document(name, "a" * (SHARD_CHARACTERS + 1)) for name in "abc"]
    assert [len(shard) for _, shard in shards(documents)] == [1, 1, 1]


def test_only_the_disturbed_shard_is_annotated_again(tmp_path):
    cache, source = Cache(tmp_path / "cache"), tmp_path / "source"
    source.mkdir()

    def stored_after(count):
        for number in range(count):
            (source / f"{number}.txt").write_text("Calm.")
        cache.build_all(layer(unlabelled(source), "syntax"))
        return {(path.name, path.stat().st_ino) for path in (cache.folder / SHARD_STORE).iterdir()}

    before, after = stored_after(70), stored_after(71)
    assert before < after
    assert (len(before), len(after)) == (2, 3)


@given(st.dictionaries(st.text(min_size=1), st.integers(0, 9), min_size=1, max_size=40), st.randoms())
def test_streaming_gives_the_shards_of_plain_halving(sizes, random):
    def halved(prefix, members):
        fits = len(members) <= 3 and sum(len(each.text) for each in members) <= 12
        if len(members) == 1 or (fits and not apart & {each.id for each in members}):
            return {f"shard{prefix}": sorted(members, key=lambda each: each.id)} if members else {}
        bits = {each.id: f"{int(place_of(each), 16):0256b}"[len(prefix)] for each in members}
        zero, one = (halved(prefix + bit, [each for each in members if bits[each.id] == bit]) for bit in "01")
        return zero | one

    documents = [Document(name, "a" * size) for name, size in sizes.items()]
    apart = {name for name in sizes if random.random() < 0.1}
    with patch.multiple("pipeline.ingest", SHARD_DOCUMENTS=3, SHARD_CHARACTERS=12):
        assert dict(sorted_shards(sorted(documents, key=place_of), apart)) == halved("", documents)
