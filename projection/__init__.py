"""Transfer of frames and roles from a source sentence to its translation."""
