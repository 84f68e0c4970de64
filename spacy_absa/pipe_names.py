"""The names of the factories, which their pipes have by default."""

SENTENCIZER = "absa_sentencizer"
TAGGER = "absa_aspect_tagger"
POLARITY = "absa_polarity"
CATEGORIZER = "absa_categories"
