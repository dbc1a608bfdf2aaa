"""One small checker for each kind of claim. They trust the Python rules and nothing else."""
