"""Labelled texts in the formats that people have, with every fault found in one go."""
