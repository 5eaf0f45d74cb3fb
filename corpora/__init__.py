"""The data model, file formats, syntax and parsing."""
