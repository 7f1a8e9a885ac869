"""Presenter mode: a scene as a live, full-screen slide."""
