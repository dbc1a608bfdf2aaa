"""What a long run needs: its inputs, its journal and its workers."""
