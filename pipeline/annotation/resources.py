"""The pinned language resources."""

from dataclasses import replace

from pipeline.runtime.resources import Resource

SPACY_ENGLISH = Resource(
    "spacy-model-en_core_web_sm",
    "3.8.0",
    "noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda",
    "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    megabytes=13,
    keep=("site-packages/en_core_web_sm/en_core_web_sm-3.8.0",),
)
SPACY_CHINESE = Resource(
    "spacy-model-zh_core_web_sm",
    "3.8.0",
    "noarch/spacy-model-zh_core_web_sm-3.8.0-pyhd8ed1ab_0.conda",
    "d206b612314bb9d67e0e8a9ce616086f8a34a093979c7ac534b3fa55a8d1d282",
    megabytes=46,
    keep=("site-packages/zh_core_web_sm/zh_core_web_sm-3.8.0",),
)
"""Fetched only when Chinese is asked for."""

NLTK_DATA = Resource(
    "nltk_data",
    "2022.05.27",
    "linux-64/nltk_data-2022.05.27-ha770c72_0.tar.bz2",
    "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e",
    megabytes=496,
    keep=(
        "lib/nltk_data/corpora/wordnet",
        "lib/nltk_data/corpora/framenet_v17/frame",
        "lib/nltk_data/models/word2vec_sample",
    ),
)
FRAMENET = replace(NLTK_DATA, keep=("lib/nltk_data/corpora/framenet_v17",), purpose="framenet")
"""All of FrameNet, 850 MB, which only the rebuilding of shipped weights needs."""

RESOURCES = (SPACY_ENGLISH, NLTK_DATA)
