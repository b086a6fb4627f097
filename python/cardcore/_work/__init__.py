"""Long runs of any kind: their rows, chunks, workers and checkpoints. Nothing here plays cards."""
