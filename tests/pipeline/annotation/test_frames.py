import json
from itertools import count

import numpy as np
import pytest

from features.columns import ranges
from pipeline.annotation import frames
from pipeline.annotation.layers import LAYERS, WEIGHTS, layer
from pipeline.annotation.reading import read_tokens
from pipeline.annotation.spans import covering, heads_of
from pipeline.frames import framenet, scoring, training
from pipeline.frames.evidence import COLUMNS
from pipeline.frames.lexicon import Entry, Lexicon
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import read_table, write_table
from pipeline.runtime.stage import Files, Stage

TEXTS = {
    "attack": "Rebels attacked the village with rockets.",
    "passive": "The mayor was killed by a soldier.",
    "phrases": "They gave the plan up. The attack took place in Oslo.",
    "long": "the dog chased a cat and " * 340,
    "none": "Oh",
}


@pytest.fixture(scope="module")
def layers(annotate):
    return annotate(TEXTS, "syntax", "lexicon", "frames")[1]


def frames_of(layers, doc_id):
    rows = read_tokens(layers, ("word", *frames.SCHEMA.names), [doc_id]).table.arrow.to_pylist()
    return {
        row["word"]: (
            row["frame"],
            {role: rows[at + d]["word"] for role, d in zip(row["frame_roles"], row["frame_arguments"], strict=True)},
        )
        for at, row in enumerate(rows)
        if row["frame"]
    }


def test_frames_and_their_elements(layers):
    frame, roles = frames_of(layers, "attack")["attacked"]
    assert (frame, roles["Assailant"], roles["Victim"]) == ("Attack", "Rebels", "village")
    passive = frames_of(layers, "passive")
    assert passive["killed"] == ("Killing", {"Victim": "mayor", "Killer": "soldier"})
    assert "was" not in passive
    assert frames_of(layers, "phrases")["took"] == ("Event", {"Event": "attack", "Place": "Oslo"})


def test_a_very_long_sentence_and_one_without_targets(layers):
    assert "chased" in frames_of(layers, "long")
    assert frames_of(layers, "none") == {}


@pytest.mark.parametrize("doc_id", ["attack", "phrases", "none", "no such document"])
def test_a_document_alone_gets_the_same_frames(layers, doc_id, tmp_path):
    wanted = [name == doc_id for name in read_table(layers["syntax"])["doc_id"].to_pylist()]
    for name in ("syntax", "lexicon"):
        write_table(tmp_path / name, read_table(layers[name]).filter(wanted))
    alone = frames.annotate(**{path.name: path for path in tmp_path.iterdir()}, weights=WEIGHTS / "frames")
    assert alone.schema == frames.SCHEMA
    assert alone.to_pylist() == read_table(layers["frames"]).filter(wanted).to_pylist()


def test_menus_prefer_phrases_and_the_own_word_class(layers):
    entries = [("attack", "n", 0, 1), ("attack", "n", 1, 5), ("attack", "v", 2, 9), ("give", "v", 3, 9)]
    entries += [("give up", "v", 4, 0), ("plan", "v", 5, 0), ("take place", "v", 6, 0), ("up . the", "v", 7, 0)]
    tokens = read_tokens(layers, COLUMNS, ["phrases"])
    menus, _, exact = Lexicon([Entry(*entry) for entry in entries]).options(tokens)
    words, found = tokens.word.to_list(), {}
    for member, row in zip(*ranges(menus.bounds[:-1], menus.bounds[1:]), strict=True):
        found.setdefault(words[row], []).append(menus.labels[member])
    assert found == {"gave": [4, 3], "plan": [5], "attack": [1, 0], "took": [6]}
    assert tokens.word.take(exact).to_list() == ["gave", "attack", "took"]


def test_the_heads_of_spans(layers):
    tokens, text = read_tokens(layers, COLUMNS), TEXTS["attack"]
    phrases = ["the village", "with rockets.", "ttack", " "]
    begins = np.array([text.index(phrase) for phrase in phrases])
    spans = covering(tokens, ["attack"] * 4, begins, begins + list(map(len, phrases)))
    assert tokens.at(heads_of(tokens, *spans)).word.to_list() == ["village", "with", "attacked", ""]


def sentence(subject):
    text, end = f"{subject} attacked us .", len(subject)
    return f"""<sentence><text>{text}</text><annotationSet status="MANUAL" frameName="Attack">
      <layer name="Target"><label name="Target" start="{end + 1}" end="{end + 8}"/></layer>
      <layer name="FE"><label name="Assailant" start="0" end="{end - 1}"/><label name="Weapon" itype="INI"/></layer>
    </annotationSet></sentence>"""


def test_training_on_a_tiny_framenet_keeps_the_test_out(tmp_path):
    def name_in(part):
        return next(f"text{n}" for n in count() if framenet.part_of(f"text{n}") == part)

    unit = '<lexUnit ID="1" name="attack.v"><lexeme name="attack"/></lexUnit>'
    files = {
        "frame/Attack": ('name="Attack"', unit),
        "lu/lu1": ('frame="Attack"', "".join(map(sentence, ["Wolves", "Rebels", "Soldiers", "They"]))),
        f"fulltext/{name_in('training')}": ("", "".join(map(sentence, ["Rebels", "Soldiers", "Dogs", "He"]))),
        f"fulltext/{name_in('test')}": ("", sentence("Rebels")),
    }
    for name, (attributes, content) in files.items():
        (path := tmp_path / "data" / "framenet_v17" / f"{name}.xml").parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'<root xmlns="http://framenet.icsi.berkeley.edu" {attributes}>{content}</root>')
    corpus = Stage("ingest", "tiny", "pipeline.frames.framenet:ingest", {"framenet": Files(tmp_path / "data", [])})
    cache, stages = Cache(tmp_path / "cache"), {name: layer(corpus, name) for name in LAYERS["frames"].after}
    cache.build_all(*stages.values())
    texts = "".join(read_table(cache.path(corpus) / "documents")["text"].to_pylist())
    assert [texts.count(subject) for subject in ("Rebels", "Soldiers", "Wolves")] == [1, 1, 1]

    inputs = {"corpus": cache.path(corpus), "layers": {name: cache.path(stage) for name, stage in stages.items()}}
    training.train(tmp_path, **inputs, parts=["examples", "training"])
    scoring.score(tmp_path, **inputs, weights=tmp_path, parts=["examples", "training"], held_out="test")
    scores = json.loads((tmp_path / scoring.SCORES).read_text())
    assert (scores["targets"], scores["frame accuracy"], scores["role F1, chosen frames"]) == (1, 100, 100)
