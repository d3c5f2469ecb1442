"""The pinned language resources."""

from pipeline.runtime.resources import Resource

SPACY_ENGLISH = Resource(
    "spacy-model-en_core_web_sm",
    "3.8.0",
    "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    megabytes=13,
    keep=("site-packages/en_core_web_sm/en_core_web_sm-3.8.0",),
)
NLTK_DATA = Resource(
    "nltk_data",
    "2022.05.27",
    "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e",
    megabytes=496,
    keep=("lib/nltk_data/corpora/wordnet",),
)
RESOURCES = (SPACY_ENGLISH, NLTK_DATA)
