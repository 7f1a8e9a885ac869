"""Everything that needs no Qt: documents, their analysis, pictures and files."""
