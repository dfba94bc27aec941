"""The usual ways to do our work, each run as a program so that it pays for its own start.

python -m reqloom.lab.bench.baselines spacy SENTENCES.txt
python -m reqloom.lab.bench.baselines transformers ATTEMPTS.json
"""

import json
import sys
from pathlib import Path

from reqloom import toolbox
from reqloom.extract.draft import PAPER_SAMPLING
from reqloom.files import read_text
from reqloom.settings import load_settings


def parse_with_spacy(sentences: Path) -> None:
    import spacy

    language = spacy.load(toolbox.spacy_model(load_settings()))
    print(sum(len(doc) for doc in language.pipe(read_text(sentences).splitlines())))


def draft_with_transformers(attempts: Path) -> None:
    """The same prompts, and exactly as many new tokens as our own replies had."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    settings = load_settings()
    folder = toolbox.model_folder(settings.model, settings)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.bfloat16)
    for attempt in json.loads(read_text(attempts))["attempts"]:
        prompt = tokenizer.apply_chat_template(
            attempt["prompt"], add_generation_prompt=True, return_tensors="pt", return_dict=True
        )
        length = attempt["reply"]["reply_tokens"]
        model.generate(
            **prompt,
            min_new_tokens=length,
            max_new_tokens=length,
            do_sample=True,
            temperature=PAPER_SAMPLING.temperature,
            top_p=PAPER_SAMPLING.top_p,
            top_k=PAPER_SAMPLING.top_k,
            repetition_penalty=PAPER_SAMPLING.repeat_penalty,
        )


if __name__ == "__main__":
    {"spacy": parse_with_spacy, "transformers": draft_with_transformers}[sys.argv[1]](
        Path(sys.argv[2])
    )
