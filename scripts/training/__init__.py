"""Makes the weights of the network that guides the search. See docs/training.md."""
