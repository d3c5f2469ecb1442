"""spaCy's own pipeline over a folder of texts, which finds no events: `FOLDER`."""

import sys
from pathlib import Path

from benchmarks.peers.annotation import BATCH_DOCUMENTS, load_spacy

if __name__ == "__main__":
    texts = [path.read_text("utf-8") for path in sorted(Path(sys.argv[1]).iterdir())]
    print(sum(map(len, load_spacy().pipe(texts, batch_size=BATCH_DOCUMENTS))), "tokens")
