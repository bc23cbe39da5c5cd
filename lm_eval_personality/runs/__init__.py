"""Saved formats: writing, finding and opening runs, ratings and exports."""
