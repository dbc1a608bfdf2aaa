"""Training the two networks that read pictures, on generated diagrams. See docs/pictures.md."""
