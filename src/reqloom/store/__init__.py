"""What a run leaves on disk: the output folder, and the model in it."""
