"""Fine-tuning with LoRA. Only `adapter` and the modules that it imports need torch."""
