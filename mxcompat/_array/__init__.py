"""NDArray and what it needs: invoking operators, indexing, the tape and file records."""
