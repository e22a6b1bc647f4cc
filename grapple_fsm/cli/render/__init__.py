"""Printing results for people."""
