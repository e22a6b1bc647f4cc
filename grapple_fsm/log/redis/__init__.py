"""The store for servers: one Redis stream for each encounter."""
