"""Trained models, the theme and translations."""
