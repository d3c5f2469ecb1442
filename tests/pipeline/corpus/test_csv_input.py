import pytest

from pipeline.corpus.sources import read_articles
from pipeline.errors import SluiceError

CLEAN = 'id,text,Date\n7,"Año, ""one""\nmore",2020\nb,Calm.,\n'


def read(tmp_path, content, name="in.csv", **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [(each.document.id, each.document.text, each.fields) for each in read_articles(tmp_path / name, **options)]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        '\ufeff"ID";" Text ";Date\r\n7;"Año, ""one""\nmore";2020\r\n;;\r\n\r\nb;Calm.\r\n',
        'News, text of March\n\nDate\ttext\tid\t\n2020\t"Año, ""one""\nmore"\t7\t\n\tCalm.\tb\t\n',
    ],
)
def test_a_row_is_a_document_however_the_file_is_saved(tmp_path, content):
    assert read(tmp_path, content) == [("7", 'Año, "one"\nmore', {"Date": "2020"}), ("b", "Calm.", {"Date": ""})]


def test_without_an_id_column_ids_follow_from_the_texts(tmp_path):
    few, more = read(tmp_path, "text\nA.\nB.\n"), read(tmp_path, "text\nC.\nB.\nA.\nA.\n")
    assert [few[0][0], few[1][0]] == [more[2][0], more[1][0]]
    assert len({name for name, _, _ in more}) == 4


def test_a_folder_gives_only_its_sheets_of_texts(tmp_path, caplog):
    (tmp_path / "in.csv").write_text(CLEAN, encoding="utf-8")
    (tmp_path / "events.csv").write_text("mark,trigger,type\n")
    assert [each.document.id for each in read_articles(tmp_path)] == ["7", "b"]
    assert "events.csv" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,body\n1,a\n", 'no header row with "text"'),
        ("", 'no header row with "text"'),
        ("text\n", "no row below its header"),
        ("text,Text\na,b\n", 'two columns called "text"'),
        ("id,text\n1,a\n\n1,b\n", 'row 4 has the id "1", as row 2 has'),
        ("id,text\n,a\n", "row 2 has no id"),
        ("id,text\n1,a, b\n", "row 2 has 3 cells"),
        ('id,text\n1,a\n2,"b\n3,c\n', "row 3 has a stray quotation mark"),
        (CLEAN.encode("cp1252"), "line 2: is not utf-8 text. Name its encoding"),
    ],
)
def test_a_fault_is_named(tmp_path, content, message):
    with pytest.raises(SluiceError, match=message):
        read(tmp_path, content)


def test_a_workbook_is_refused(tmp_path):
    with pytest.raises(SluiceError, match='Save it as "CSV UTF-8"'):
        read(tmp_path, b"PK\3\4", "in.xlsx")
