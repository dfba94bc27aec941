"""Turn a requirements document into one traced system model, on your own machine."""
