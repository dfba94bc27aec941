"""A scripted reviewer, who measures how soon the queue leads to a right model."""
