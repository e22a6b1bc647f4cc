"""`grapple serve`: the application in processes of its own, under uvicorn."""
