"""What each pipe asks of its model. Any thinc model with these types can go behind a factory."""

from spacy.tokens import Doc
from thinc.api import Model

from spacy_absa.features.bio import PieceScores
from spacy_absa.features.pieces import Floats
from spacy_absa.mentions import Offsets

# Docs in, O/B/I logits for their pieces out. Backprop takes one array per Doc.
# `initialize` gets the training Docs as X.
TaggerModel = Model[list[Doc], list[PieceScores]]

# Docs with their aspects in, one row of logits per aspect out.
# `initialize` gets the training Docs as X, and as Y an array with one column per label.
PolarityInput = list[tuple[Doc, list[Offsets]]]
PolarityModel = Model[PolarityInput, Floats]
