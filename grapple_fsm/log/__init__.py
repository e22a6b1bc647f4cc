"""The log: hash-chained records, and the stores and archives that hold them."""
