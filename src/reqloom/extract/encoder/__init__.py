"""The learned reader: an encoder that marks typed spans in a sentence, and arcs between them."""
