"""From text and Docs to arrays, and back to offsets."""
