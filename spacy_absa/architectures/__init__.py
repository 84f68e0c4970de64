"""Registered thinc models: what goes behind the two factories."""
