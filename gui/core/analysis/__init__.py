"""Everything that is computed about a scene. All fitting happens here."""
