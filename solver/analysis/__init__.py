"""What can be said about a puzzle once mates can be proved: audits, explanations, mining."""
