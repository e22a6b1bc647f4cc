"""The store in one process's memory, for tests and for fights that need not last."""
