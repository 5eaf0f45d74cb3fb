"""The trainable frame and role labeller."""
