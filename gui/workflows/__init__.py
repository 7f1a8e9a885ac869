"""Commands that need dialogs and background work, such as opening, saving and exporting."""
