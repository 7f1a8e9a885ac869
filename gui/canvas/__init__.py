"""Pictures on screen, and the mouse on the main one."""
