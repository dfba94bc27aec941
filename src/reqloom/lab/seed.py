"""The paper's seed, which splits, samples and training all start from."""

SEED = 2026520
