"""The spaCy factories and their pipes."""

# The factories name these by their registry names.
from spacy_absa.architectures import joint as _joint  # noqa: F401
from spacy_absa.components import scorers as _scorers  # noqa: F401
