"""Small valid files, as a name and a content each."""

import csv
import io
import json
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.corpus.document import Argument, Document, Entity, EntityMention, Filler, Mention
from pipeline.corpus.writing import write_documents
from pipeline.events.manifest import write_manifest
from pipeline.sheets.columns import event_id

TEXT = "Ana Ruiz took José out on Monday.\nThe raid &amp; siege killed two"
ARGUMENTS = (Argument("agent", "m1", True), Argument("time", "f1"))
DOCUMENT = Document(
    "d",
    TEXT,
    mentions=(
        Mention("E1", ((9, 13), (19, 22)), "took out", "Life_Die", "Actual", "h1", 0.5, ARGUMENTS),
        Mention("E2", ((38, 42),), "raid", "Conflict_Attack", "Other"),
        Mention("E3", ((55, 61),), "killed", "Life_Die", "Actual", "h1"),
    ),
    unannotated=((62, 65),),
    entities=(Entity("e1", "PER", (EntityMention("m1", (0, 8), "Ana Ruiz", "NOM", (4, 8)),), "specific"),),
    fillers=(Filler("f1", (26, 32), "Monday", "time"),),
)
SOURCE = {"source/d.txt": TEXT}


def made_by(write):
    with TemporaryDirectory() as name:
        write(folder := Path(name))
        files = (path for path in sorted(folder.rglob("*")) if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def converted(name, to=None):
    return made_by(lambda folder: write_documents([DOCUMENT], folder / name, to=to))


def tabbed(*rows):
    """Cells are given with a bar between them."""
    return "".join(row.replace("|", "\t") + "\n" for row in rows)


def in_csv(*rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def in_tar(name, text):
    with tarfile.open(fileobj=(archive := io.BytesIO()), mode="w") as members:
        (member := tarfile.TarInfo(name)).size = len(text)
        members.addfile(member, io.BytesIO(text.encode()))
    return archive.getvalue()[:2048]


TBF = {"gold.tbf": converted("gold.tbf")["gold.tbf"].replace(b"#End", b"@After\tR1\tE2,E3\n#End")}
TOKEN_TBF = converted("gold.tbf", "token-tbf")

ACE = {
    "d.sgm": "<DOC><DOCID> d </DOCID>\n<TEXT>Ana <b>sent</b> it today.</TEXT></DOC>",
    "d.apf.xml": """<?xml version="1.0" encoding="UTF-8"?><source_file><document>
<entity ID="e" TYPE="PER" CLASS="SPC"><entity_mention ID="m" TYPE="NAM">
<extent><charseq START="4" END="6">Ana</charseq></extent><head><charseq START="4" END="6">Ana</charseq></head>
</entity_mention></entity>
<timex2><timex2_mention ID="t"><extent><charseq START="16" END="20">today</charseq></extent></timex2_mention></timex2>
<event ID="v" TYPE="Movement" SUBTYPE="Transport" MODALITY="Asserted" POLARITY="Positive">
<event_mention ID="v1"><anchor><charseq START="8" END="11">sent</charseq></anchor>
<event_mention_argument REFID="m" ROLE="Artifact"/></event_mention>
</event></document></source_file>""",
}
CASIE = {
    "d.json": """{"content": "Thieves stole it", "cyberevent": {"hopper": [{"events": [{"index": "E1", "type": "Attack",
"subtype": "Databreach", "realis": "Actual", "nugget": {"text": "stole", "startOffset": 8, "endOffset": 13},
"argument": [{"index": "T1", "type": "Person", "role": {"type": "Attacker"}, "text": "Thieves", "startOffset": 0,
"endOffset": 7}]}]}]}}"""
}
ECBPLUS = {
    "sentences.csv": "Topic,File,Sentence Number\n9,1ecb,0\n9,1ecb,1\n",
    "9_1ecb.xml": """<Document><token t_id="1" sentence="0">Crews</token><token t_id="2" sentence="0">quit</token>
<token t_id="3" sentence="1">Strike</token><Markables>
<ACTION_OCCURRENCE m_id="1"><token_anchor t_id="1"/><token_anchor t_id="2"/></ACTION_OCCURRENCE>
<NEG_ACTION_STATE m_id="2"><token_anchor t_id="3"/></NEG_ACTION_STATE>
</Markables>
<Relations><INTRA_DOC_COREF><source m_id="1"/><target m_id="2"/></INTRA_DOC_COREF></Relations></Document>""",
}

FORUM = """<?xml version="1.0"?><doc id="7"><headline>A raid</headline>
<post author="ana"><quote orig_author="eva">They &amp; we <a href="x">left</a>.</quote>Who &#233; fled?<br/></post>
<DATETIME>2015</DATETIME></doc>"""
WRAPPED = (
    "A title\n\nThe rebels, who had raided the town on Monday,\nleft it again before the army came to the\nRiver.\n"
)
ARTICLES = in_csv(["id", "Text", "date"], ["1", 'They "left",\nat 9.', "2015"], ["2", "It ended.", ""])
PACKED_INPUT = {"a.csv.gz": ARTICLES, "b.jsonl.gz": '{"id": "b", "text": "It ended."}', "c.xml.gz": FORUM}
SHEET = in_csv(
    ["mark", "trigger", "type", "realis", "sentence", "file", "document", "hopper", "id", "begin", "end"],
    ["right", "two", "Life_Die", "Actual", "", "d.txt", "d", "hop-1", event_id("d", (62, 65), "Life_Die"), 62, 65],
    ["changed", "raid", "Life_Die", "", "", "d.txt", "", "", event_id("d", (38, 42), "Conflict_Attack"), 38, 42],
    ["added", "siege", "Conflict_Attack", "other", "siege killed", "", "", "hop-1", "", "", ""],
    ["", "took", "Life_Die", "", "", "d.txt", "d", "", event_id("d", (9, 13), "Life_Die"), 9, 13],
)
ONTOLOGY = """# Recalls
[Supply.Recall]
definition = '''A firm takes
2 goods back.'''
examples = ["It [recalled] 4,000 \\"heaters\\" [[sic]].", 'A [recall].']
counterexamples = [\"\"\"I [recall] it.\"\"\"]
"""

EDL = {
    "gold.tab": tabbed("r|M1|Ana Ruiz|d:0-7|NIL1|PER|NAM|1.0", "r|M2|José|d:14-17|m.01|PER|NOM|0.5"),
    "quote_regions.tsv": tabbed("d.txt|34|41"),
}
CONLL = "-DOCSTART- O\n# id = 1\n" + tabbed("1|Ana|B-PER", "2|Ruiz|I-PER", "3|left|O", "", "1|Lima|S-GPE.NAM")

ROOT = "CSSF16_ENG_fa5e6df5e0"
COLD_START = {
    "source/ENG_D1.txt": "Ana Ruiz, José of Lima.",
    "queries.xml": """<query_set><!-- one -->
<query id="CS16_1"><mentions><mention><name>Ana Ruiz</name><docid>ENG_D1</docid><beg>0</beg><end>7</end></mention>
</mentions><enttype>PER</enttype><slot0>per:children</slot0><slot1>per:city_of_birth</slot1></query></query_set>""",
    "run.tsv": tabbed(
        f"{ROOT}|per:children|r|ENG_D1:0-22|José|PER|ENG_D1:10-13|0.9",
        f"{ROOT}_810b0d890cf3|per:city_of_birth|r|ENG_D1:10-13,ENG_D1:18-21|Lima|GPE|ENG_D1:18-21|1.0",
    ),
    "assessments.tsv": tabbed(
        f"A|{ROOT}:per:children|ENG_D1:0-22|José|ENG_D1:10-13|C|NAM|C|{ROOT}:1|NAM",
        f"B|{ROOT}_810b0d890cf3:per:city_of_birth|ENG_D1:10-13,ENG_D1:18-21|Lima|ENG_D1:18-21|X|C|{ROOT}:1:1",
    ),
    "list.txt": f"CS16_1 {ROOT} 1\n",
}
SLOT_NOTATION = "= D1\n[Ana|P] had [José|P] in [Lima|C]. :: 1 children 2; 2 city_of_birth 3~\n"

WIKITEXT = (
    "{{Box|a={{b}}}} The [[Berlin#A|capital]]s [[File:M.png|a [[map]]]]<ref>1</ref><!-- 2 --> &amp; https://x 德國"
)
WIKIPEDIA = f"""<mediawiki xml:lang="en"><dbname>enwiki</dbname>
<page><title>Berlin (city)</title><ns>0</ns><revision><text>{{{{dab}}}} In [[FRG|it]] &amp;amp; {"so on " * 90}</text>
</revision></page><page><title>FRG</title><ns>0</ns><redirect title="Berlin (city)" /></page></mediawiki>"""
ITEM = {
    "id": "Q64",
    "labels": {"mul": {"language": "mul", "value": "Berlin"}},
    "aliases": {"es": [{"language": "es", "value": "Berlín"}]},
    "sitelinks": {"enwiki": {"title": "Berlin"}, "eswiki": {"title": "Berlín"}},
    "claims": {
        "P31": [{"mainsnak": {"datavalue": {"value": {"id": "Q515"}}}}],
        "P646": [{"rank": "normal", "mainsnak": {"datavalue": {"value": "/m/0156q"}}}],
    },
}
WIKIDATA = f"[\n{json.dumps(ITEM)}\n]\n"
KB_TABLES = {
    "titles.tsv": tabbed("en|es|zh|pivots|wikidata|freebase", "Lima (city)|Lima|利馬|70|Q2868|/m/0lpfh"),
    "aliases.csv": in_csv(["title", "language", "alias", "count"], ["Q2868", "es", "Lima,\nPerú", 3]),
    "classes.tsv": tabbed("title|class", "Lima (city)|city"),
    "texts.tsv": tabbed("language|text", "en|In [[Lima (city)]].", "es|En Lima."),
    "es.tsv": tabbed("Q2868|Los Reyes|Lima"),
    "items.tsv": tabbed("Q2868|Q515,city"),
}

PROPBANK = "d 0 0 The DT * - - (ARG0*\nd 0 1 rebels NNS * - - *)\nd 0 2 won VB * win win.01 (V*)\n\n"
FRAMES = '<frameset><roleset id="win.01"><alias pos="v">win</alias><role n="0" f="pag"/></roleset></frameset>'


def write_model(folder):
    (folder / "nuggets").mkdir()
    (folder / "nuggets" / "facts.json").write_text("{}")
    write_manifest(folder, {"job": "events", "language": "en", "fingerprints": {}})


MODEL = made_by(write_model)
KB_MANIFEST = {"kb.json": '{"format": 1, "links": "title", "digest": "ab", "bytes": 2}', "index.sqlite": "db"}
BASELINE = """{"sluice_baseline": 1, "suites": {"s": {"scores": {"r": {"f1": 50.0}}, "outputs": {"link": "ab"},
"recipes": {"python": "3.11", "code": {"m": "ab"}, "libraries": {"numpy": "2"}, "stages": {"link":
{"settings": {"seed": 0}, "data": {"corpus": "ab"}, "resources": {"wordnet": "3"}, "inputs": ["corpus"]}}},
"gold": {"all": {"d": ["0-3,5-8 PER"]}}, "mentions": {"r": {"names": {"d": ["0-3 PER"]}}}}}}"""
NIGHT = {"format": 1, "date": "2027-01-02T03:04", "commit": "ab", "machine": "m", "suite": "s", "status": "passed"}
HISTORY = json.dumps(NIGHT | {"seconds": 1.5, "failures": ["f1"], "scores": {"r": {"f1": 50.0}}, "times": {"link": 1}})
