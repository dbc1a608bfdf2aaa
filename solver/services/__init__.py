"""One module for each thing that a user does: a request goes in, results come out.

Every front end calls these. They never print, and know nothing of flags or exit codes.
"""
