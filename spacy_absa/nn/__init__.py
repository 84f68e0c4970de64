"""PyTorch modules. They import neither spaCy nor thinc."""
