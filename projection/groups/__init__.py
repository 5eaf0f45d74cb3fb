"""Frame group paraphrases: translations that change the frame (Padó 2007, chapter 8)."""
