"""Word clusters, word vectors and concepts: where they come from, and how they are built and looked up."""
