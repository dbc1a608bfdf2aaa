"""What an audit found, as typed values, and their stored forms."""
