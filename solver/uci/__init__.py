"""The engine front end: UCI and UCCI on standard input and output."""
