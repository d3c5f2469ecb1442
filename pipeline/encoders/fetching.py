"""The stages that keep a Hugging Face model as a folder of Sluice's own."""

from pathlib import Path

from pipeline.encoders.hub import load_answerer, load_pretrained, load_translator


def fetch_encoder(out: Path, *, source: Path | str, depth: int) -> None:
    """Only the layers that are used, in half precision."""
    model, tokenizer = load_pretrained(source, depth)
    for part in (model.half(), tokenizer):
        part.save_pretrained(out)


def fetch_answerer(out: Path, *, source: Path | str) -> None:
    model, tokenizer = load_answerer(source)
    for part in (model.half(), tokenizer):
        part.save_pretrained(out)


def fetch_translator(out: Path, *, source: Path | str) -> None:
    for part in load_translator(source):
        part.save_pretrained(out)
