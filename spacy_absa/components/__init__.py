"""The spaCy factories and their pipes."""

# Configs name these by their registry names.
from spacy_absa.architectures import (  # noqa: F401
    aspect_pair,
    bilstm,
    categories,
    joint,
    neurosyntactic,
    tok2vec,
    tree_cnn,
)
from spacy_absa.components import scorers  # noqa: F401
