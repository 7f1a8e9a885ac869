"""The widgets round the canvas, one to a file."""
