"""Every command, in tables that feed the menus, the toolbar, the keys and the help."""
