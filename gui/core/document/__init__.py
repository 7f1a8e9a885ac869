"""The frozen document, its edits and its history."""
