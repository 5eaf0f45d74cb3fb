"""Frame lexicons for a new language (Padó 2007, chapters 4 and 5)."""
