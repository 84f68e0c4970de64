"""Running, training, quantising and storing networks."""
