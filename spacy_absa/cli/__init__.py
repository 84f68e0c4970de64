"""The `spacy-absa` command: arguments and messages."""
