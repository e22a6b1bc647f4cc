"""Sending each record to those who watch, once and in order."""
