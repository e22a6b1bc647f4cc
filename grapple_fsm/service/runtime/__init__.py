"""What a worker runs on: the store, threads, processes, logs and metrics."""
