"""The strategies that find kNN's exact regions."""
