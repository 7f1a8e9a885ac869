"""What the File menu does: the dialogs and background work round each kind of file."""
