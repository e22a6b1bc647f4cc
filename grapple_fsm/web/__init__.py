"""The web table and the report. What runs in a browser is in `static/`."""
