import json
import shutil
from io import BytesIO

import pytest

from pipeline.corpora import in_notation
from pipeline.encoders.hub import load_translator
from pipeline.errors import SluiceError
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import read_table
from pipeline.translation import machine
from pipeline.translation.options import Translation
from pipeline.translation.stages import ALIGNER, Translated

TEXT = "Los rebeldes atacaron el puerto, y la policia detuvo a dos hombres."


@pytest.fixture(scope="module")
def marian(tmp_path_factory):
    """The folder of a tiny model with random weights, saved as OPUS-MT's are."""
    import torch
    from sentencepiece import SentencePieceProcessor, SentencePieceTrainer
    from transformers import MarianConfig, MarianMTModel

    folder, trained = tmp_path_factory.mktemp("marian"), BytesIO()
    SentencePieceTrainer.train(sentence_iterator=iter([TEXT]), model_writer=trained, model_type="char", minloglevel=2)
    pieces = SentencePieceProcessor(model_proto=trained.getvalue())
    names = ["</s>", "<unk>", "<pad>", *map(pieces.id_to_piece, range(3, len(pieces)))]
    (folder / "vocab.json").write_text(json.dumps({name: number for number, name in enumerate(names)}))
    for side in ("source", "target"):
        (folder / f"{side}.spm").write_bytes(trained.getvalue())
    sizes = {"layers": 1, "attention_heads": 1, "ffn_dim": 8}
    config = MarianConfig(
        vocab_size=len(names),
        d_model=8,
        max_position_embeddings=90,
        pad_token_id=2,
        decoder_start_token_id=2,
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
    )
    torch.manual_seed(0)
    model = MarianMTModel(config)
    model.final_logits_bias[0, names.index("a")] = 9  # so it says "aaa..." and never ends
    model.save_pretrained(folder)
    return folder


def test_no_word_is_lost_and_batches_go_by_length(marian, monkeypatch):
    translator, batches = machine.Translator(*load_translator(marian), "es"), []

    def echo(inputs):
        batches.append(list(map(len, inputs)))
        return [text.upper() for text in translator.tokenizer.batch_decode(inputs, skip_special_tokens=True)]

    monkeypatch.setattr(translator, "_generate", echo)
    monkeypatch.setattr(machine, "BATCH_PIECES", 64)
    english = translator(["dos", " ".join([TEXT] * 4), "2016 *", "policía", "dos"])
    assert english == ["DOS", " ".join([TEXT.upper()] * 4), "2016 *", "POLICIA", "DOS"]
    lengths = [length for batch in batches for length in batch]
    assert lengths == sorted(lengths, reverse=True)
    assert lengths[0] <= 30
    assert all(len(batch) * batch[0] <= 64 for batch in batches)


def test_a_model_that_cannot_spell_the_text_is_refused(marian):
    with pytest.raises(SluiceError, match="lacks most letters of this Chinese text"):
        machine.Translator(*load_translator(marian), "zh")(["叛军袭击了港口。"])


def test_a_pickle_is_not_loaded(marian, tmp_path):
    import torch

    copy = shutil.copytree(marian, tmp_path / "pickled", ignore=shutil.ignore_patterns("*.safetensors"))
    torch.save(load_translator(marian)[0].state_dict(), copy / "pytorch_model.bin")
    with pytest.raises(SluiceError, match=r"could not be loaded: .*safetensors"):
        load_translator(copy)


def test_sentences_are_translated_within_their_markup_and_aligned(marian, encoder, tmp_path, monkeypatch, caplog):
    monkeypatch.setitem(ALIGNER, "encoder", str(encoder))
    (notation := tmp_path / "notation").mkdir()
    (notation / "post.txt").write_text('<post author="x">\nLos rebeldes {atacaron|attack}. La policia.\n</post>')
    (notation / "empty.txt").touch()
    translated = Translated(in_notation(notation, "es"), Translation(translator=str(marian)))
    (cache := Cache(tmp_path / "cache")).build_all(translated.labelled)
    empty, text = read_table(cache.path(translated.labelled) / "documents")["text"].to_pylist()
    opening, line, closing = text.splitlines()
    assert (empty, opening, closing) == ("", '<post author="x">', "</post>")
    assert [set(sentence) for sentence in line.split()] == [{"a"}, {"a"}]
    assert read_table(cache.path(translated.labelled) / "mentions")["text"].to_pylist() == line.split()[:1]
    assert "did not end 2 sentences" in caplog.text
    assert (cache.folder / "encode").is_dir()


def test_a_translator_is_a_name_or_a_folder(tmp_path):
    def translator(language, name):
        return Translated(in_notation(tmp_path, language), Translation(translator=name)).checks[0]

    (tmp_path / "story.txt").touch()
    assert translator("zh", None).settings["source"] == "Helsinki-NLP/opus-mt-zh-en"
    with pytest.raises(SluiceError, match="is not a folder"):
        translator("es", "./missing")
