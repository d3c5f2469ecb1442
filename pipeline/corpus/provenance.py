"""What an ingested corpus keeps beside its tables: where its gold came from, and any gold that was released."""

import json
from collections.abc import Sequence
from pathlib import Path

from pipeline.runtime.files import read_text, write_text

RECORD = "provenance.json"
RELEASED_GOLD, TOKEN_TABLES = "released/gold.tbf", "released/tokens"


def keep_released_gold(out: Path, gold: Path, tables: Sequence[Path], encoding: str) -> None:
    write_text(out / RELEASED_GOLD, read_text(gold, encoding))
    for table in tables:
        write_text(out / TOKEN_TABLES / table.name, read_text(table, encoding))


def write_provenance(out: Path, *, layout: str, released: str | None = None, repairs: Sequence[str] = ()) -> None:
    """`released` is the name of the gold file that was kept."""
    write_text(out / RECORD, json.dumps({"layout": layout, "released": released, "repairs": repairs}, indent=1))


def describe_gold(corpus: Path, *, whole: bool) -> str:
    """The gold and the scorer's edition in words. Released gold serves only where the `whole` corpus is scored."""
    record = json.loads((corpus / RECORD).read_bytes())
    repaired = f", with {count} repair{'s' if count > 1 else ''}" if (count := len(record["repairs"])) else ""
    if whole and record["released"]:
        return f"gold is the released {record['released']} ({record['layout']}); scored on tokens by the 2015 edition"
    return f"gold is the annotation ({record['layout']}){repaired}; scored on characters by the 2017 edition"
