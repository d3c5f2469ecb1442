"""Small releases of invented text, in the layouts that LDC publishes."""

import json
import re
from pathlib import Path

import pytest

from pipeline.corpora import labelled, training_and_evaluation
from pipeline.corpus.checking import check_corpus
from pipeline.corpus.document import Document, Mention
from pipeline.corpus.reading import corpus_files, read_corpus
from pipeline.corpus.rich_ere import format_rich_ere
from pipeline.corpus.tbf import format_tbf
from pipeline.errors import FileError
from pipeline.events.experiment import Experiment

TEXT = '<post id="p1">\n<quote orig_author="b">\nThey left .\n</quote>\nRebels attacked . The raid ended .\n</post>'
QUOTE = (TEXT.index("<quote"), TEXT.index("\nRebels"))
TOKENS = [(f"t{number}", word[0], *word.span()) for number, word in enumerate(re.finditer(r"\S+", TEXT))]
WORDS = ["attacked", "raid"]
MENTIONS = tuple(
    Mention(f"E{number}", ((begin, end),), word, "Conflict_Attack", "Actual", "h")
    for number, (_, word, begin, end) in enumerate(TOKENS)
    if word in WORDS
)
ERE = format_rich_ere(Document("d", TEXT, mentions=MENTIONS))
HOPPERS = ERE.replace("deft_ere", "hopper_file")
NUGGETS = re.sub(r"</?hoppers?\b[^>]*>", "", HOPPERS)
TABLE = "".join("\t".join(map(str, token)) + "\n" for token in TOKENS)
BRAT = "T1\tLife_Die {} {}\tattacked\nE1\tLife_Die:T1\n".format(*MENTIONS[0].spans[0])


def tbf(*names, tokens=True, hoppers=True):
    mentions = [mention._replace(hopper="h" if hoppers else None) for mention in MENTIONS]
    style = {"span_column": lambda _, mention: mention.id.replace("E", "t")} if tokens else {}
    return format_tbf(dict.fromkeys(names, mentions), run="gold", **style)


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def tac_2015(name, prefix):
    return {
        f"source/{name}.txt": TEXT,
        f"{prefix}hopper/{name}.event_hoppers.xml": HOPPERS,
        f"{prefix}nugget/{name}.event_nuggets.xml": NUGGETS,
        **{f"brat{kind}Ann/{name}.txt": TEXT for kind in ("Hopper", "Nugget")},
        **{f"brat{kind}Ann/{name}.ann": BRAT for kind in ("Hopper", "Nugget")},
    }


def tac_2014(name):
    return {
        f"source/{name}.tkn.txt": TEXT,
        "annotation/annotation.tbf": tbf(name),
        f"token_offset/{name}.txt.tab": TABLE,
    }


TRAINING = tac_2015("train", "event_")
EVALUATION = tac_2015("eval", "") | {
    "tkn/eval.tab": TABLE,
    "tbf/EvalEventHopper20150903.tbf": tbf("eval"),
    "tbf/EvalEventNugget20150903.tbf": tbf("eval", hoppers=False),
}
TAC_2016 = {"eng/df/ere/new.rich_ere.xml": ERE, "eng/df/source/new.xml": TEXT}
BESIDE = {"docs/README.txt": "", "dtd/a.dtd": "", "tools/demo.ann": BRAT, "tools/demo.tbf": tbf("demo")}
YEAR_2015 = under("data/2015/training", TRAINING) | under("data/2015/eval", EVALUATION)
T13 = YEAR_2015 | under("data/2014/training", tac_2014("old")) | under("data/2014/eval", tac_2014("older")) | BESIDE
T18 = {
    "data/2016/eval/gold_standard/eng/df/ere/a.rich_ere.xml": ERE,
    "data/2016/eval/gold_standard/cmn/df/ere/z.rich_ere.xml": ERE,
    "data/2017/eval/eng/df/ere/b.rich_ere.xml": ERE,
}
T12 = {"data/2016/eng/df/a.xml": TEXT, "data/2016/cmn/df/z.xml": TEXT, "data/2017/eng/df/b.xml": TEXT}
RELEASES = {  # the files, the documents for training and for evaluation, and whether quotes are annotated
    "E73": (under("data", TRAINING) | BESIDE, "train", "train", True),
    "R26": (under("data", EVALUATION), "eval", "eval", True),
    "E73 and R26": (under("x/data", TRAINING) | under("y/data", EVALUATION), "train", "eval", True),
    "T13": (T13, "train", "eval", True),
    "T13 in a parent": (under("unpacked", T13), "train", "eval", True),
    "2014": (under("training", tac_2014("old")) | under("eval", tac_2014("older")), "old", "older", True),
    "E02": (YEAR_2015 | under("data/2016/eval", TAC_2016), "train", "eval", True),
    "E72": (under("data", TAC_2016) | {"tbf/2016coreENG.tbf": tbf("new", tokens=False)}, "new", "new", False),
    "E72 and E64": (under("x/data", TAC_2016) | {"y/data/eng/df/new.xml": ""}, "new", "new", False),
    "T18 and T12": (under("x", T18) | under("y", T12), "a b", "a b", False),
    "E29": (
        {
            "data/source/mpdfxml/a.mpdf.xml": TEXT,
            "data/ere/mpdfxml/a.rich_ere.xml": ERE,
            "data/source/cmptxt/a.cmp.txt": "",
            "data/ere/cmptxt/a.rich_ere.xml": ERE,
        },
        "a",
        "a",
        True,
    ),
    "E68": ({"data/source/a.cmp.txt": TEXT, "data/ere/a.rich_ere.xml": ERE}, "a", "a", True),
    "T04": ({"data/source/forum/a.cmp.txt": TEXT, "data/rich_ere/forum/a.rich_ere.xml": ERE}, "a", "a", True),
    "characters": ({"source/a.txt": TEXT, "gold.tbf": tbf("a", tokens=False), "run.tbf": ""}, "a", "a", True),
    "characters and tables": ({"a.txt": TEXT, "a.tab": TABLE, "x.tbf": tbf("a", tokens=False)}, "a", "a", True),
}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


@pytest.mark.parametrize("release", RELEASES)
def test_each_layout_gives_each_document_once(tmp_path, release):
    files, training, evaluation, quotes_annotated = RELEASES[release]
    write(tmp_path, files)
    for role, names in (("training", training), ("evaluation", evaluation)):
        documents = read_corpus(tmp_path, role=role)
        assert [document.id for document in documents] == names.split()
        for document in documents:
            assert [(each.spans, each.type) for each in document.mentions] == [(m.spans, m.type) for m in MENTIONS]
            assert document.mentions[0].hopper == document.mentions[1].hopper is not None
            assert document.unannotated == (() if quotes_annotated else (QUOTE,))
    assert not check_corpus(tmp_path).faults


@pytest.mark.parametrize(
    ("release", "role", "data"),
    [
        ("E73", "training", "2015 training"),
        ("T13", "training", "2015 training"),
        ("T13", "evaluation", "2015 evaluation"),
        ("R26", "evaluation", "2015 evaluation"),
        ("E72", "evaluation", "2016 evaluation"),
        ("T18 and T12", "evaluation", None),  # it has 2017 too
        ("E68", "training", None),
    ],
)
def test_the_papers_data_is_known_and_no_other(tmp_path, release, role, data):
    experiment = Experiment(labelled(write(tmp_path, RELEASES[release][0]), label="", role=role), None, [])
    for part in ("2015 training", "2015 evaluation", "2016 evaluation"):
        assert experiment.evaluations_on(folds=part, test=part) == ({"folds"} if part == data else set())


def test_sources_in_a_folder_of_their_own(tmp_path):
    annotations, sources = write(tmp_path / "x", T18), write(tmp_path / "y", T12)
    with pytest.raises(FileError, match=r"has no source.*--sources"):
        read_corpus(annotations)
    assert [document.id for document in read_corpus(annotations, sources=sources, language="zh")] == ["z"]
    before = labelled(annotations, label="train", sources=sources).digest
    (sources / "data/2017/eng/df/b.xml").write_text(TEXT + "\n")
    assert labelled(annotations, label="train", sources=sources).digest != before


def test_only_one_copy_and_language_of_ace_is_listed(tmp_path):
    folders = ["English/nw/timex2norm", "English/nw/adj", "English/nw/fp1", "Chinese/nw/adj", "Chinese/nw/fp1"]
    write(tmp_path, {f"data/{folder}/a{suffix}": "" for folder in folders for suffix in (".sgm", ".apf.xml")})
    for language, folder in (("en", folders[0]), ("zh", folders[3])):
        assert {path.parent for path in corpus_files(tmp_path, language=language)} == {tmp_path / "data" / folder}


def test_training_does_not_depend_on_the_evaluation_data(tmp_path):
    training, evaluation = (stage.digest for stage in training_and_evaluation(write(tmp_path, T13)))
    (tmp_path / "data/2015/eval/source/eval.txt").write_text(TEXT + "\n")
    assert labelled(tmp_path, label="train").digest == training
    assert labelled(tmp_path, label="test", role="evaluation").digest != evaluation


def test_check_counts_each_part(tmp_path):
    parts = check_corpus(write(tmp_path, T13)).parts
    assert [(part.part, part.format) for part in parts] == [
        ("2014 training", "TBF"),
        ("2014 evaluation", "TBF"),
        ("2015 training", "TAC 2015 hoppers"),
        ("2015 evaluation", "TBF"),
    ]
    assert {(part.documents, part.mentions, part.hoppers) for part in parts} == {(1, 2, 1)}


def test_check_lists_every_fault_and_repair(tmp_path, caplog):
    files = {
        "a.rich_ere.xml": ERE.replace(">raid<", ">siege<").replace(">attacked<", ">shelled<").replace("actual", "x", 1),
        "b.rich_ere.xml": "<deft_ere>",
        "c.rich_ere.xml": ERE,
        "d.rich_ere.xml": ERE,
    }
    checked = check_corpus(write(tmp_path, files | {"a.txt": TEXT, "b.txt": TEXT, "d.txt": "\n" + TEXT}))
    assert [(fault.path.name[0], fault.line) for fault in checked.faults] == [
        *[("a", line) for line in (8, 9, 12)],
        ("b", 1),
        ("c", None),
    ]
    assert [repair.path.name for repair in checked.repairs] == ["d.rich_ere.xml"]
    assert checked.parts[0].documents == 1
    assert not caplog.text


@pytest.mark.parametrize("tokens", [True, False])
def test_check_lists_every_fault_of_tbf(tmp_path, tokens):
    gold = tbf("a", "b", tokens=tokens).replace("Actual", "Real", 1)
    gold = gold.replace("\tt", "\tx", 2) if tokens else gold.replace("attacked", "shelled", 1).replace("raid", "war", 1)
    files = {"gold.tbf": gold, "a.txt": TEXT} | ({"a.tab": TABLE, "b.tab": TABLE} if tokens else {})
    assert [fault.line for fault in check_corpus(write(tmp_path, files)).faults] == [2, 2, 3, 6]


def test_an_empty_tbf_is_refused(tmp_path):
    with pytest.raises(FileError, match="has no documents"):
        read_corpus(write(tmp_path, {"gold.tbf": "", "a.txt": TEXT}))


def test_a_run_on_the_2015_release_scores_as_the_evaluation_did(tmp_path, run):
    write(tmp_path / "release", T13 | {"data/2015/training/source/train.txt": "\n" + TEXT})
    options = ["--corpus", "release", "--folds", 0, "--systems", "lti1", "--workers", 1]
    result = run("luigi", "--module", "tasks", "RunTAC2015", *options, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert "train.event_hoppers.xml: repaired the offsets" in result.stderr
    assert re.search(r"released EvalEventHopper20150903.tbf .* 2015 edition", result.stdout)
    folder = Path(result.stdout.splitlines()[-1])
    assert (
        f"\t{MENTIONS[0].id.replace('E', 't')}\tattacked\t"
        in (folder / "lti1/test.realis_on_gold.tokens.tbf").read_text()
    )
    assert json.loads((folder / "scores.json").read_text())["lti1"]["test"]["mean"]["realis_on_gold"] == 100


def test_a_clone_of_casie_is_read_from_its_json(shared, tmp_path):
    write(tmp_path, {"data/source/197.txt": "", "code/settings.json": "{}", "code/vocabulary.txt": ""})
    (tmp_path / "data/annotation").symlink_to(shared / "corpora/native/casie/dev")
    (part,) = check_corpus(tmp_path).parts
    assert (part.format, part.documents, part.mentions) == ("CASIE", 149, 1227)


@pytest.mark.parametrize("split", ["casie/dev", "cec/dev", "ecbplus/dev"])
def test_real_gold_is_the_same_through_tbf_and_rich_ere(shared, split):
    def nuggets(path):
        return [sorted((m.spans, m.type, m.realis or "") for m in document.mentions) for document in read_corpus(path)]

    folder = shared / "corpora/events" / split
    assert nuggets(folder / "gold.tbf") == nuggets(folder)
