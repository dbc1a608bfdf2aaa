"""Four small programs that have nothing to do with xiangqi, and import none of its code."""
