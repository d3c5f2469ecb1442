import numpy as np
import pyarrow as pa
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from features import Tokens
from learners.encoder import int8
from learners.encoder.pretrained import Encoder, mean_of_ranges
from learners.encoder.windows import Text, pieces_of, windows
from pipeline.encoders import vectors as encoding
from pipeline.encoders.loading import load_encoder
from pipeline.runtime.parquet import labels_of

AWKWARD = [
    "raided",
    "unraidable",
    "ejército",
    "e\u0301te\u0301",
    "😀",
    "👩\u200d🚀",
    "\u200b",
    "袭击",
    "<s>",
    "<pad>",
    ".",
]


def text_of(words, gap=" "):
    sizes = np.array([len(word) for word in words])
    ends = np.cumsum(sizes + len(gap))
    return Text("".join(gap + word for word in words), ends - sizes, ends)


@pytest.fixture(scope="module")
def reader(encoder):
    return load_encoder(encoder).frozen(in_int8=False)


@pytest.fixture(scope="module")
def word_pieces():
    from transformers import BertTokenizer

    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "raid", "##ed", "ejer", "##cito", "ete", "袭", "击"]
    return BertTokenizer({piece: number for number, piece in enumerate(pieces)})


@given(st.integers(0, 2000), st.integers(4, 300), st.integers(0, 16))
def test_windows_give_every_piece_once_with_its_margins(pieces, size, margin):
    margin = min(margin, size // 4)
    cut = windows(pieces, size, margin)
    assert [at for window in cut for at in range(window.first, window.last)] == list(range(pieces))
    for start, first, last, stop in cut:
        assert stop - start <= size
        assert (start, stop) == (max(first - margin, 0), min(last + margin, pieces))


@given(st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=8), st.sampled_from([" ", ""]))
def test_a_word_has_exactly_the_pieces_that_overlap_it(reader, word_pieces, words, gap):
    text = text_of([*words, "raided"], gap)
    for tokenizer in (reader.tokenizer, word_pieces):
        offsets = tokenizer(text.string, add_special_tokens=False, return_offsets_mapping=True)["offset_mapping"]
        for begin, end, start, stop in zip(text.begins, text.ends, *pieces_of(text, np.array(offsets)), strict=True):
            overlapping = [at for at, (a, b) in enumerate(offsets) if a < end and begin < b]
            assert list(range(start, stop)) == overlapping or (not overlapping and start + 1 == stop <= len(offsets))


class Echo(torch.nn.Module):
    """A model whose state for a piece marks the piece's id."""

    def __init__(self, model):
        super().__init__()
        self.config, self.device, self.get_input_embeddings = model.config, model.device, model.get_input_embeddings

    def forward(self, ids, attention_mask):
        return [torch.nn.functional.one_hot(ids, self.config.vocab_size).float()]


@settings(max_examples=15)
@given(st.lists(st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=60), min_size=1, max_size=3))
def test_each_word_gets_its_own_pieces_through_windows_and_batches(reader, texts):
    tokenizer = reader.tokenizer
    for words, vectors in zip(texts, Encoder(Echo(reader.model), tokenizer)(list(map(text_of, texts))), strict=True):
        for word, vector in zip(words, vectors, strict=True):
            own = tokenizer(f" {word}", add_special_tokens=False, split_special_tokens=True)["input_ids"]
            found, space = set(vector.nonzero()[:, 0].tolist()), tokenizer.convert_tokens_to_ids("Ġ")
            assert found - {space} == set(own) - {space}
            assert found.isdisjoint(tokenizer.all_special_ids)


def test_a_long_document_is_read_in_parts_with_no_word_out_of_place(reader, monkeypatch):
    words, echo = AWKWARD * 30, Encoder(Echo(reader.model), reader.tokenizer)
    text, echo.width = text_of(words), reader.model.config.vocab_size
    columns = {"doc_id": labels_of(np.arange(len(words)) // 300, ["long", "short"]), "begin": text.begins}
    tokens = Tokens.of(pa.table(columns | {"end": text.ends, "word": pa.array(words).dictionary_encode()}))
    monkeypatch.setattr(encoding, "PART_WORDS", 100)
    assert np.array_equal(encoding.vectors_of(tokens, echo), echo([text])[0].half().numpy())


def test_padding_changes_no_vector(reader):
    short, long = text_of(["Rebels", "raided"]), text_of(["Rebels", "raided", "Port", "Elm", "on", "Monday"])
    assert torch.allclose(reader([short, long])[0], reader([short])[0], atol=1e-5)


def test_a_text_that_the_tokenizer_drops_has_zeros(reader, word_pieces):
    assert torch.equal(Encoder(reader.model, word_pieces)([text_of(["\u200b"])])[0], torch.zeros(1, 32))


def test_the_mean_of_ranges():
    means = mean_of_ranges(torch.arange(4.0)[:, None], np.array([0, 1, 2]), np.array([4, 1, 3]))
    assert means[:, 0].tolist() == [1.5, 0, 2]


@pytest.mark.skipif(not int8.is_supported(), reason="integers are used only on x86")
def test_int8_is_close_to_float_and_no_row_depends_on_another(encoder, reader):
    torch.manual_seed(0)
    linear, rows = torch.nn.Linear(64, 48), torch.randn(4, 64) * torch.tensor([[0], [0.01], [1], [1000]])
    exact, quick = linear(rows).detach(), int8.Int8Linear(linear)
    assert ((quick(rows) - exact).norm(dim=1) < 0.02 * exact.norm(dim=1)).all()
    assert torch.equal(quick(rows)[:3], quick(rows[:3]))
    text = [text_of(AWKWARD * 5)]
    floats, integers = reader(text)[0], load_encoder(encoder).frozen(in_int8=True)(text)[0]
    assert 0 < (floats - integers).norm() < 0.01 * floats.norm()
