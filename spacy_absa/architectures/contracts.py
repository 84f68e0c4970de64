"""What each pipe asks of its model. Any thinc model with these types can go behind a factory."""

from spacy.tokens import Doc
from thinc.api import Model

from spacy_absa.features.bio import PieceScores
from spacy_absa.features.pieces import Floats
from spacy_absa.mentions import Target

# Docs in, O/B/I logits for their pieces out. Backprop takes one array per Doc.
# `initialize` gets the training Docs as X.
TaggerModel = Model[list[Doc], list[PieceScores]]

SpanInput = list[tuple[Doc, list[Target]]]

# Docs with their aspects and categories in, one row of logits for each of those out.
# `initialize` gets the training Docs as X, and as Y an array with one column per label.
PolarityModel = Model[SpanInput, Floats]

# Docs with their sentences in, one row of logits per sentence out.
# `initialize` gets the training Docs as X, and the names of the columns as Y.
CategoryModel = Model[SpanInput, Floats]
