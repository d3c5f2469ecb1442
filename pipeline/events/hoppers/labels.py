"""Hoppers as numbers, and the edges between mentions that the features have rows for."""

import numpy as np

from features import Column
from features.mentions import candidate_edges
from pipeline.events.alignment import Found


def edges_of(found: Found) -> tuple[np.ndarray, np.ndarray]:
    """The antecedent and the mention of each row."""
    return candidate_edges(_documents(found))


def cluster_numbers(found: Found) -> np.ndarray:
    """Equal within a document for the members of a hopper."""
    return Column.of([f"h{m.hopper}" if m.hopper else f"m{row}" for row, (_, m) in enumerate(found)]).codes


def with_hoppers(found: Found, clusters: np.ndarray) -> Found:
    """A hopper is named by the place of its first mention in the document."""
    _, first, members = np.unique(clusters, return_index=True, return_inverse=True)
    documents = _documents(found)
    places = first[members] - np.searchsorted(documents, documents) + 1
    return [(doc_id, mention._replace(hopper=f"H{at}")) for (doc_id, mention), at in zip(found, places, strict=True)]


def _documents(found: Found) -> np.ndarray:
    return Column.of([doc_id for doc_id, _ in found]).codes
