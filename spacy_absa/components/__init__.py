"""The spaCy factories and their pipes."""

# Configs name these by their registry names.
from spacy_absa.architectures import aspect_pair, bilstm, joint, neurosyntactic, tok2vec  # noqa: F401
from spacy_absa.components import scorers  # noqa: F401
