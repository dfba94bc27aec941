"""Small, randomly initialised models with a real tokenizer, for tests that need no knowledge."""

from reqloom import toolbox
from reqloom.settings import Settings


def random_model(folder, layout="llama"):
    import torch
    import transformers

    real = transformers.AutoTokenizer.from_pretrained(toolbox.model_folder("tiny", Settings()))
    tokenizer = real.train_new_from_iterator(["The pump stops the valve."], vocab_size=300)
    config = transformers.AutoConfig.for_model(
        layout,
        vocab_size=len(tokenizer),
        hidden_size=64,
        intermediate_size=128,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        initializer_range=0.2,
    )
    torch.manual_seed(0)
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
