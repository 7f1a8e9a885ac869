"""What all models share: base classes, parameters, abilities and training runs."""
