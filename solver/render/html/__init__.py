"""What every page shares: the board, and the means to put scripts and data into a page."""
