import pytest
import torch

from ai.adam import Adam


def test_a_first_step_is_the_scaled_rate_against_the_gradient_after_decay():
    weights = torch.tensor([2.0, -4.0])
    adam = Adam([weights], learning_rate=0.2, weight_decay=0.5)
    adam.step([torch.tensor([30.0, -0.01])], rate_scale=torch.tensor(0.5))
    assert weights.tolist() == pytest.approx([2 * 0.95 - 0.1, -4 * 0.95 + 0.1])
