"""Readers and writers for corpora and for files of reviews."""
