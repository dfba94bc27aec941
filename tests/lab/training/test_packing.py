import pytest

from reqloom.lab.training.samples import Sample
from tests.lab.models import random_model

torch = pytest.importorskip("torch", reason="the lab extra is not installed")
transformers = pytest.importorskip("transformers")

from reqloom.lab.training.packing import ATTENTION, pack, reply_loss  # noqa: E402

SHARING = [
    Sample((1, 2, 3, 4), (5, 6)),
    Sample((1, 2, 3, 7, 8, 9), (10,)),
    Sample((1, 2, 3, 4), (11, 12, 13)),
]
APART = [Sample((1, 2), (3, 4)), Sample((5,), (6, 7, 8))]


def test_a_shared_start_stands_once():
    assert pack(SHARING).tokens == [1, 2, 3, 4, 5, 7, 8, 9, 4, 11, 12]


@pytest.mark.parametrize("layout", ["llama", "qwen2"])
def test_a_packed_batch_has_the_loss_and_gradients_of_its_samples_alone(layout, tmp_path):
    load = transformers.AutoModelForCausalLM.from_pretrained
    plain = load(random_model(tmp_path, layout))
    packed = load(tmp_path, attn_implementation=ATTENTION)

    def loss_alone(sample):
        labels = [-100] * len(sample.prompt) + list(sample.reply)
        result = plain(torch.tensor([sample.prompt + sample.reply]), labels=torch.tensor([labels]))
        return result.loss * len(sample.reply)

    for samples in (SHARING, APART, SHARING[:1]):
        expected, loss = sum(map(loss_alone, samples)), reply_loss(packed, samples, "cpu")
        (expected + loss).backward()
        torch.testing.assert_close(loss, expected)
        for ours, theirs in zip(packed.parameters(), plain.parameters(), strict=True):
            torch.testing.assert_close(ours.grad, theirs.grad, atol=1e-3, rtol=1e-3)
