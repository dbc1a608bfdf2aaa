"""`xq serve`: one page, and the answers that its scripts ask for. `server.py` is the way in."""
