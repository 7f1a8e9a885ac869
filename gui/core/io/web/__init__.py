"""A lesson as one web page that works offline."""
