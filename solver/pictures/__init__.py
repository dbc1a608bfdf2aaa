"""Reading boards from pictures. It needs the extra `pictures`; see `docs/pictures.md`."""
