from pipeline.annotation.layers import layer
from pipeline.corpora import unlabelled
from pipeline.corpus.document import Document
from pipeline.ingest import SHARD_CHARACTERS, SHARD_DOCUMENTS, shards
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
